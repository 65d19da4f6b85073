import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.function.Function;
import java.util.function.Supplier;

/** What keeps a class loaded, and what is left of one that has gone. */
public class Unloading {
    static class Own extends ClassLoader {
        Own(ClassLoader parent) { super(parent); }

        Class<?> define(String name) throws IOException {
            byte[] bytes = classFile(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    interface Definer {
        Class<?> define() throws Exception;
    }

    static Object kept;

    static byte[] classFile(String name) throws IOException {
        try (InputStream file = Unloading.class.getResourceAsStream(name + ".class")) {
            return file.readAllBytes();
        }
    }

    static Class<?> named() throws IOException {
        return new Own(Unloading.class.getClassLoader()).define("Unloading$Passing");
    }

    static Class<?> hidden(ClassOption... options) throws Exception {
        return MethodHandles.lookup().defineHiddenClass(classFile("Unloading$Passing"), true, options).lookupClass();
    }

    public static class Passing implements Supplier<Object> {
        static int calls;

        public Object get() { return "call " + ++calls; }
    }

    static Supplier<?> instance(Class<?> type) {
        try {
            return (Supplier<?>) type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static WeakReference<Class<?>> use(Definer definer, Function<Class<?>, Object> keeper) throws Exception {
        Class<?> type = definer.define();
        instance(type).get();
        kept = keeper.apply(type);
        return new WeakReference<>(type);
    }

    static String fate(WeakReference<Class<?>> reference) {
        System.gc();
        Class<?> type = reference.get();
        return type == null ? "unloaded" : "stays for " + instance(type).get();
    }

    static void show(String label, Definer definer, Function<Class<?>, Object> keeper) throws Exception {
        WeakReference<Class<?>> reference = use(definer, keeper);
        String whileKept = fate(reference);
        kept = null;
        Show.line(label, whileKept, fate(reference));
    }

    public static void main(String[] args) throws Exception {
        show("nothing", Unloading::named, type -> null);
        show("instance", Unloading::named, Unloading::instance);
        show("array", Unloading::named, type -> Array.newInstance(type, 0));
        show("loader", Unloading::named, Class::getClassLoader);
        show("child loader", Unloading::named, type -> new Own(type.getClassLoader()));
        show("module", Unloading::named, Class::getModule);
        show("hidden", Unloading::hidden, Class::getClassLoader);
        show("hidden instance", Unloading::hidden, Unloading::instance);
        show("strong hidden", () -> hidden(ClassOption.STRONG), type -> null);
    }
}
