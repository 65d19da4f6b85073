import gate.Gate;

/** The agent's option says whether it adds to the bootstrap or to the system loader. */
public class LoaderSearch {
    /** A system class loader that cannot be added to. */
    public static class Closed extends ClassLoader {
        public Closed(ClassLoader parent) {
            super(parent);
        }
    }

    public static class Appending extends ClassLoader {
        private String appended = "nothing";

        public Appending(ClassLoader parent) {
            super(parent);
        }

        private void appendToClassPathForInstrumentation(String path) {
            appended = path.substring(path.lastIndexOf('/') + 1);
        }
    }

    /** A VM may have appended the folder of the OnLoad phase to the property. */
    private static final String VERSIONS =
            System.getProperty("java.class.path").split(":")[0] + "/versions/LoaderSearch/";

    private static native void add(String id, String segment);

    public static void main(String[] args) {
        Gate.run(() -> {
            ClassLoader system = ClassLoader.getSystemClassLoader();
            if (system instanceof Closed || system instanceof Appending) {
                add("first", VERSIONS + "first.jar");
            } else {
                search();
            }
            if (system instanceof Appending) {
                Gate.observe("appended", ((Appending) system).appended);
            }
        });
    }

    private static void search() throws ReflectiveOperationException {
        find("early", "Early");
        add("folder", VERSIONS + "second");
        add("missing", VERSIONS + "missing.jar");
        add("not-a-jar", VERSIONS + "second/search/Late.class");
        add("two-segments", VERSIONS + "first.jar:" + VERSIONS + "second.jar");
        add("empty", "");
        add("null", null);
        add("first", VERSIONS + "first.jar");
        add("second", VERSIONS + "second.jar");
        find("twice", "Twice");
        find("late", "Late");
        find("resident", "Resident");
    }

    private static void find(String id, String name) throws ReflectiveOperationException {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        try {
            Class<?> type = Class.forName("search." + name, true, system);
            String loader = type.getClassLoader() == null ? "bootstrap" : type.getClassLoader() == system ? "system" : "other";
            Gate.observe(id, type.getConstructor().newInstance() + " by " + loader);
        } catch (ClassNotFoundException e) {
            Gate.observe(id, "not found");
        }
    }
}
