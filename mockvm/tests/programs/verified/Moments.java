package verified;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Date;

/** Moments [redefine]: prints which uses of a wrongly rewritten class are refused. */
public class Moments extends ClassLoader {
    static class Branching {
        static int neverCalled(int number) { return number > 0 ? number : 0; }
    }

    static class Heir extends Branching {}

    static class Overriding {
        void notifyAny() {}
    }

    static class NamingTheJdk {
        static Date neverCalled(Timestamp stamp, java.sql.Connection connection) {
            try {
                connection.close();
            } catch (SQLException e) {
                return null;
            }
            return stamp;
        }
    }

    interface Action {
        void run() throws ReflectiveOperationException, IOException;
    }

    static native int redefine(Class<?> type, byte[] bytes);

    static byte[] file(String name) throws IOException { return resource("Moments$" + name); }

    static byte[] resource(String name) throws IOException {
        try (InputStream file = Moments.class.getResourceAsStream("/verified/" + name + ".class")) {
            return file.readAllBytes();
        }
    }

    /** The two texts have the same length. */
    static byte[] replacing(byte[] bytes, String old, String replacement) {
        for (int start = 0; ; start++) {
            int same = 0;
            while (same < old.length() && bytes[start + same] == old.charAt(same)) same++;
            if (same < old.length()) continue;
            for (int i = 0; i < same; i++) bytes[start + i] = (byte) replacement.charAt(i);
            return bytes;
        }
    }

    static byte[] withoutStackMaps() throws IOException { return replacing(file("Branching"), "StackMapTable", "UnknownToJvms"); }

    static void attempt(String what, Action action) throws ReflectiveOperationException, IOException {
        try {
            action.run();
            System.out.println(what + ": accepted");
        } catch (LinkageError e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }

    public static void main(String[] args) throws ReflectiveOperationException, IOException {
        if (args.length > 0) {
            System.out.println("as it was: " + redefine(Branching.class, file("Branching")));
            System.out.println("without its stack maps: " + redefine(Branching.class, withoutStackMaps()));
            return;
        }
        Moments loader = new Moments();
        String name = "verified.Moments$Branching";
        attempt("defining", () -> loader.define(withoutStackMaps()));
        attempt("loading", () -> Class.forName(name, false, loader));
        attempt("initializing", () -> Class.forName(name, true, loader));
        attempt("initializing again", () -> Class.forName(name, true, loader));
        attempt("listing its methods", () -> loader.loadClass(name).getDeclaredMethods());
        attempt("initializing a subclass", () -> Class.forName(loader.define(file("Heir")).getName(), true, loader));
        attempt("defining it as hidden", () -> MethodHandles.lookup().defineHiddenClass(withoutStackMaps(), false));
        attempt("overriding a final method", () -> loader.define(replacing(file("Overriding"), "notifyAny", "notifyAll")));
        attempt("naming classes that only a JDK has", NamingTheJdk::new);
    }
}
