import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;

/** User class loaders, and the linkage errors of classes that no longer fit together. */
public class Loaders {
    public static class Client implements Supplier<String> {
        static int calls;

        public String get() {
            PartOk part = new PartOk();
            return part.method() + part.field + ++calls;
        }
    }

    // The names have one length, so that swapping one for another keeps a class file well formed.
    public static class PartOk { public int field = 1; public String method() { return "method"; } }
    public static class NoMeth { public int field; }
    public static class NoFiel { public String method() { return ""; } }
    public static class Static { public static String method() { return ""; } }
    public abstract static class Abstra {}
    public static class Circle extends PartOk {}

    /** Defines this program's nested classes anew, with one text swapped in one of them. */
    static class Editing extends ClassLoader {
        private final String victim;
        private final String old;
        private final String replacement;

        Editing(String victim, String old, String replacement) {
            super(null);
            this.victim = "Loaders$" + victim;
            this.old = old;
            this.replacement = replacement;
        }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = Loaders.class.getResourceAsStream(name + ".class")) {
                if (file == null) throw new ClassNotFoundException(name);
                String text = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
                if (name.equals(victim)) text = text.replace(old, replacement);
                return define(name, text.getBytes(StandardCharsets.ISO_8859_1));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
        boolean knows(String name) { return findLoadedClass(name) != null; }
        Supplier<?> client() throws Exception { return (Supplier<?>) loadClass("Loaders$Client").getConstructor().newInstance(); }
    }

    static void edited(String label, String old, String replacement) {
        Show.thrown(label, () -> new Editing("Client", old, replacement).client().get());
    }

    public static void main(String[] args) throws Exception {
        Editing loader = new Editing("none", "", "");
        Supplier<?> client = loader.client();
        Show.line("own statics", new Client().get(), new Client().get(), client.get(), loader.knows("Loaders$PartOk"));
        Class<?> twin = client.getClass();
        Show.line("twin", twin.getName(), twin == Client.class, client instanceof Client, twin.getClassLoader() == loader,
                twin.getModule() == loader.getUnnamedModule(), twin.arrayType().getClassLoader() == loader);
        Show.line("look-up", Class.forName("Loaders$Client", true, loader) == twin, loader.knows("Loaders$Static"),
                loader.loadClass("java.lang.String") == String.class,
                Loaders.class.getClassLoader() == ClassLoader.getSystemClassLoader());
        Show.thrown("cast across loaders", () -> ((Client) client).get());
        Show.thrown("not on the boot path", () -> Class.forName("Loaders", false, null));
        Show.thrown("defined twice", () -> loader.findClass("Loaders$Client"));
        Show.thrown("truncated", () -> loader.define("Short", new byte[] {(byte) 0xca, (byte) 0xfe}));
        for (String part : List.of("NoMeth", "NoFiel", "Static", "Abstra", "Absent")) edited(part, "PartOk", part);
        String magic = "\u00ca\u00fe\u00ba\u00be";
        edited("bad magic", magic, "junk");
        edited("future version", magic + "\0\0\0", magic + "\0\0\1");
        edited("wrong name", "Loaders$Client", "Loaders$Cliend");
        edited("unimplemented", "\0\3get", "\0\3got");
        Show.thrown("own superclass", () -> new Editing("Circle", "PartOk", "Circle").loadClass("Loaders$Circle"));
    }
}
