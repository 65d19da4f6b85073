import classfiles.ClassSet;
import classfiles.Rewriter;
import gate.Gate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executors;

/** Replaces the classes of the VM's own library with themselves, while the program runs on them. */
public class LibraryClasses {
    /** A smaller library gives all that it has. */
    private static final int MAX_CLASSES = 1000;
    /** One class in so many is also inspected beforehand, and redefined. */
    private static final int SAMPLING = 8;

    private static native Class<?>[] list(boolean ofBootstrapLoader);

    private static native boolean isModifiable(Class<?> type);

    public static void main(String[] args) {
        Gate.run(() -> {
            Map<String, byte[]> files =
                    ClassSet.filesReachedFrom(Executors.class, "java/", LibraryClasses::isWanted, MAX_CLASSES);
            ClassSet all = new ClassSet("all", null, files);
            all.examine("GetLoadedClasses", () -> Gate.observe("", listing(all, list(false))));
            all.examine("GetClassLoaderClasses", () -> Gate.observe("", listing(all, list(true))));
            ClassSet sample = new ClassSet("sample", null, sampleOf(files));
            // Asking for the fields makes a VM prepare a class. Most of the others are never linked before the call.
            sample.classes().forEach(Class::getDeclaredFields);
            sample.checkFunctions("loaded");

            all.retransform();
            all.checkHook();
            all.checkKept("Exceptions", "InnerClasses", "Signature", "SourceFile", "LineNumberTable");
            all.checkFunctions("replaced");

            sample.redefine(Rewriter.REORDERED);
            sample.checkFunctions("replaced");
            sample.retransform();
            sample.checkHook();
        });
    }

    /** A shared archive may have its own versions of the classes that hold generated method handles. */
    private static boolean isWanted(String name) {
        try {
            return !(name.startsWith("java/lang/invoke/") && name.endsWith("$Holder"))
                    && isModifiable(Class.forName(name.replace('/', '.'), false, null));
        } catch (ClassNotFoundException ofAnotherLoader) {
            return false;
        }
    }

    private static Map<String, byte[]> sampleOf(Map<String, byte[]> files) {
        Map<String, byte[]> sample = new LinkedHashMap<>();
        // By the name, so that the sample hardly changes from one build of the library to the next.
        files.forEach((name, file) -> {
            if (name.hashCode() % SAMPLING == 0) {
                sample.put(name, file);
            }
        });
        return sample;
    }

    private static String listing(ClassSet set, Class<?>[] listed) {
        Map<Class<?>, Integer> counts = new HashMap<>();
        for (Class<?> type : listed) {
            counts.merge(type, 1, Integer::sum);
        }
        for (Class<?> type : set.classes()) {
            int count = counts.getOrDefault(type, 0);
            if (count != 1) {
                return type.getName() + " is listed " + count + " times";
            }
        }
        return "each once";
    }
}
