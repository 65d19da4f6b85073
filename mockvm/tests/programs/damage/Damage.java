package damage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * Damage FIRST COUNT PROGRAM [CLASS]...: for each seed, runs the program with one class damaged,
 * its own or one of the others, and prints how that ended.
 */
public class Damage extends ClassLoader {
    private static final Map<String, Mutator> MUTATORS = new HashMap<>();

    private final String victim;
    private final Random random;

    Damage(String victim, Random random) {
        super(null);
        this.victim = victim;
        this.random = random;
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = Damage.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            if (file == null) throw new ClassNotFoundException(name);
            byte[] bytes = file.readAllBytes();
            if (name.equals(victim)) {
                if (!MUTATORS.containsKey(name)) MUTATORS.put(name, new Mutator(bytes));
                bytes = MUTATORS.get(name).damaged(random);
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String outcome(String program) {
        try {
            loadClass(program).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return "ran";
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getName();
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            return e.getClass().getName();
        }
    }

    public static void main(String[] args) {
        int first = Integer.parseInt(args[0]);
        for (int seed = first; seed < first + Integer.parseInt(args[1]); seed++) {
            // The first numbers of neighbouring seeds are alike.
            Random random = new Random(new Random(seed).nextLong());
            String victim = args[random.nextBoolean() ? 2 : 2 + random.nextInt(args.length - 2)];
            System.err.println("\noutcome " + new Damage(victim, random).outcome(args[2]));
        }
        // A damaged program may have left threads behind.
        Runtime.getRuntime().halt(0);
    }
}
