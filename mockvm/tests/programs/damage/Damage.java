package damage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Random;

/** Damage PROGRAM FIRST COUNT: runs a program again and again, with one byte of its class changed. */
public class Damage extends ClassLoader {
    private final String victim;
    private final int seed;

    Damage(String victim, int seed) {
        super(null);
        this.victim = victim;
        this.seed = seed;
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = Damage.class.getResourceAsStream("/" + name + ".class")) {
            if (file == null) throw new ClassNotFoundException(name);
            byte[] bytes = file.readAllBytes();
            if (name.equals(victim)) {
                Random random = new Random(seed);
                int place = random.nextInt(bytes.length);
                bytes[place] ^= (byte) (1 << random.nextInt(8));
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String outcome() {
        try {
            loadClass(victim).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return "ran";
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        } catch (ReflectiveOperationException | LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) {
        int first = Integer.parseInt(args[1]);
        for (int seed = first; seed < first + Integer.parseInt(args[2]); seed++) {
            System.err.println(new Damage(args[0], seed).outcome());
        }
    }
}
