package damage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * Linking FIRST COUNT CLASS...: for each seed, miswrites one of the classes and links it. It prints
 * a line with the seed, the class, its version, the outcome, the classes that the VM asked the loader
 * for while it linked, and the error's message. The classes have no static initializers, so none of
 * their code runs.
 */
public class Linking extends ClassLoader {
    // Before 50 types are inferred, and at 50 a failed check falls back on that.
    private static final int[] VERSIONS = {65, 65, 65, 65, 51, 50, 49, 49};
    private static final int VERSION_OFFSET = 7;
    private static final Map<String, byte[]> FILES = new HashMap<>();
    private static final Map<String, Mutator> MUTATORS = new HashMap<>();

    private final StringBuilder requests = new StringBuilder();
    private final boolean hidesAbsent;

    // Which classes inference loads depends on the order in which it follows the paths.
    Linking(int version) { hidesAbsent = version > 50; }

    static byte[] file(String name) {
        if (FILES.containsKey(name)) return FILES.get(name);
        try (InputStream file = Linking.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            FILES.put(name, file.readAllBytes());
            return FILES.get(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        requests.append(name).append(' ');
        if (hidesAbsent && name.endsWith("Absent")) throw new ClassNotFoundException(name);
        if (!name.startsWith("verified.")) return Class.forName(name, false, null);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file(name), 0, file(name).length);
    }

    private String outcome(String name, byte[] bytes) {
        try {
            defineClass(name, bytes, 0, bytes.length);
        } catch (LinkageError e) {
            return "undefined " + e.getClass().getSimpleName() + "||" + e.getMessage();
        }
        try {
            requests.setLength(0);
            Class.forName(name, true, this);
            return "linked|" + requests + "|";
        } catch (LinkageError | ClassNotFoundException e) {
            return e.getClass().getSimpleName() + "|" + requests + "|" + e.getMessage().replace('\n', ' ');
        }
    }

    public static void main(String[] args) {
        int first = Integer.parseInt(args[0]), end = first + Integer.parseInt(args[1]);
        for (int seed = first; seed < end; seed++) {
            // The first numbers of neighbouring seeds are alike.
            Random random = new Random(new Random(seed).nextLong());
            String name = args[2 + random.nextInt(args.length - 2)];
            if (!MUTATORS.containsKey(name)) MUTATORS.put(name, new Mutator(file(name)));
            byte[] bytes = MUTATORS.get(name).miswritten(random);
            int version = VERSIONS[random.nextInt(VERSIONS.length)];
            // Older files have no call sites and no code in interfaces.
            if (name.endsWith("CallSites") || name.endsWith("Polygon")) version = VERSIONS[0];
            bytes[VERSION_OFFSET] = (byte) version;
            System.out.println(seed + "|" + name + "|" + version + "|" + new Linking(version).outcome(name, bytes));
        }
    }
}
