package classfiles;

import gate.Gate;
import gate.Library;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Loaded classes, with the class files that they should match. They are replaced and examined in steps, and
 * each step is a scope below the set's name. The native half is agents/classes/class_set.h.
 */
public final class ClassSet {
    private static final int MAX_NAMED_REFUSALS = 3;

    private final String name;
    private final Class<?>[] classes;
    /** As the classes were loaded from. New versions are made from these. */
    private final byte[][] originals;
    /** What a retransformation starts from: the bytes that were last defined or redefined. */
    private final byte[][] initial;
    /** What was last installed. */
    private final byte[][] current;
    /** What the hook last got. */
    private final byte[][] received;
    private final List<Replacer> needed = new ArrayList<>();
    private boolean isUnfinished;
    private String refusals = "";

    private static native boolean beginCheck(String id);

    private static native void endCheck(String observed);

    private static native String compareContent(byte[][] expected, byte[][] actual, boolean prints);

    private static native void checkPresence(byte[][] expected, byte[][] actual, String[] attributes);

    private static native String compareFunctions(Class<?>[] classes, byte[][] files, boolean prints);

    private static native void checkOrder(Class<?>[] classes, byte[][] files);

    private static native long digestMethodIds(Class<?> type);

    private static native String classesNamedIn(byte[] file, String prefix);

    /** Takes the classes that a loader, or the bootstrap loader, finds under the names of these files. */
    public ClassSet(String name, ClassLoader loader, Map<String, byte[]> files) throws ClassNotFoundException {
        this.name = name;
        classes = new Class<?>[files.size()];
        originals = new byte[classes.length][];
        int count = 0;
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            classes[count] = Class.forName(file.getKey().replace('/', '.'), false, loader);
            originals[count++] = file.getValue();
        }
        initial = originals.clone();
        current = originals.clone();
        received = new byte[count][];
    }

    /** A loader of that version of the files, which finds nothing else but the classes of the JDK. */
    public static Loader loaderOf(Map<String, byte[]> files, UnaryOperator<byte[]> version) {
        Loader loader = new Loader(null);
        files.forEach((name, bytes) -> loader.offer(name, version.apply(bytes)));
        return loader;
    }

    /** Says that the classes were defined from that version of the files, and not from the files themselves. */
    public ClassSet definedAs(UnaryOperator<byte[]> version) {
        for (int i = 0; i < classes.length; i++) {
            initial[i] = current[i] = version.apply(originals[i]);
        }
        return this;
    }

    /**
     * The class file of the root, then those of the classes that its pool names, and so on, up to a limit. So
     * they are the same in every run, whatever the VM has loaded. Names have slashes.
     */
    public static Map<String, byte[]> filesReachedFrom(Class<?> root, String prefix, Predicate<String> isWanted,
            int limit) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        List<String> queue = new ArrayList<>(Arrays.asList(root.getName().replace('.', '/')));
        Set<String> queued = new HashSet<>(queue);
        for (int next = 0; next < queue.size() && files.size() < limit; next++) {
            String name = queue.get(next);
            try (InputStream in = root.getResourceAsStream("/" + name + ".class")) {
                if (in == null || !isWanted.test(name)) {
                    continue;
                }
                files.put(name, Library.readAll(in));
            }
            String names = classesNamedIn(files.get(name), prefix);
            for (int start = 0, end; (end = names.indexOf(';', start)) >= 0; start = end + 1) {
                String named = names.substring(start, end);
                if (queued.add(named)) {
                    queue.add(named);
                }
            }
        }
        return files;
    }

    public List<Class<?>> classes() {
        return Arrays.asList(classes);
    }

    /** The steps from now on are unsupported on a VM that lacks the function. */
    public void needs(Replacer function) {
        needed.add(function);
    }

    /** A step that only looks. */
    public void examine(String step, Gate.Body body) {
        Gate.scope(name + "/" + step, () -> {
            if (!hasCapabilities()) {
                return;
            }
            if (isUnfinished) {
                Gate.blocked("an earlier replacement did not finish");
            } else {
                body.run();
            }
        });
    }

    /** A step, named after the function, whose body calls {@link #replace}. Its check "call" sums those up. */
    public void change(Replacer how, Gate.Body body) {
        boolean[] hasFinished = {false};
        needs(how);
        refusals = "";
        examine(how.function, () -> check("call", () -> {
            body.run();
            hasFinished[0] = true;
            return refusals.isEmpty() ? "NONE" : refusals;
        }));
        isUnfinished = !hasFinished[0];
    }

    /** Also checks that the methods of the classes that are prepared keep their IDs. */
    public void redefine(UnaryOperator<byte[]> version) {
        long[] ids = new long[classes.length];
        change(Replacer.REDEFINE, () -> {
            for (int i = 0; i < ids.length; i++) {
                ids[i] = digestMethodIds(classes[i]);
            }
            replace(Replacer.REDEFINE, version);
        });
        examine("method-ids", () -> check("GetClassMethods", () -> {
            for (int i = 0; i < ids.length; i++) {
                if (ids[i] != 0 && ids[i] != digestMethodIds(classes[i])) {
                    return "changed in " + classes[i].getName();
                }
            }
            return "same";
        }));
    }

    /** The hook changes nothing. */
    public void retransform() {
        change(Replacer.RETRANSFORM, () -> replace(Replacer.RETRANSFORM, file -> null));
    }

    /**
     * Replaces all classes in one call. If that fails, it tries each alone, so that the check names those at
     * fault and the others can still be examined. Returns the result of the one call.
     */
    public String replace(Replacer how, UnaryOperator<byte[]> version) {
        byte[][] files = new byte[classes.length][];
        for (int i = 0; i < files.length; i++) {
            files[i] = version.apply(originals[i]);
            received[i] = null;
        }
        String result = how.call(classes, files, received);
        StringJoiner named = new StringJoiner(", ");
        int refused = 0;
        for (int i = 0; i < classes.length; i++) {
            String own = result.equals("NONE") || classes.length == 1 ? result : replaceAlone(how, i, files[i]);
            if (own.equals("NONE")) {
                current[i] = files[i] == null ? received[i] : files[i];
                initial[i] = how == Replacer.REDEFINE ? files[i] : initial[i];
            } else if (++refused <= MAX_NAMED_REFUSALS) {
                named.add(own + " for " + classes[i].getName());
            }
        }
        if (refusals.isEmpty() && !result.equals("NONE")) {
            refusals = refused == 0 ? result + " for all together, and for none alone"
                    : named + (refused > MAX_NAMED_REFUSALS ? ", and " + refused + " classes in all" : "");
        }
        return result;
    }

    /** The sum of the lengths of the files that the hook last got. */
    public int receivedLength() {
        int length = 0;
        for (byte[] file : received) {
            length += file == null ? 0 : file.length;
        }
        return length;
    }

    /** Holds what the hook got in the last retransformation to the initial class files. */
    public void checkHook() {
        examine("ClassFileLoadHook", () -> compareContent(initial, received, true));
    }

    /** Looks whether the hook got these attributes, which a VM may leave out, wherever a class had them. */
    public void checkKept(String... attributes) {
        examine("kept", () -> checkPresence(initial, received, attributes));
    }

    /** Holds what JVMTI says of each prepared class, and of each of its members, to the installed class file. */
    public void checkFunctions(String step) {
        examine(step, () -> compareFunctions(classes, current, true));
    }

    /** The check of the order of methods in {@link #checkFunctions} lets overloads change places. This one does not. */
    public void checkOrderOfOverloads(String step) {
        examine(step, () -> checkOrder(classes, current));
    }

    /** All that {@link #checkHook} would object to, in one text, which is empty if there is nothing. */
    public String flawsOfHook() {
        return compareContent(initial, received, false);
    }

    /** The same for {@link #checkFunctions}. */
    public String flawsOfFunctions() {
        return compareFunctions(classes, current, false);
    }

    /** Like Gate.observe, but the work is done inside the check, so a crash is the check's. So is what it throws. */
    public static void check(String id, Callable<String> work) {
        if (beginCheck(id)) {
            String observed;
            try {
                observed = work.call();
            } catch (Exception | LinkageError e) {
                e.printStackTrace();
                observed = "throws ".concat(e.getClass().getName());
            }
            endCheck(observed);
        }
    }

    private String replaceAlone(Replacer how, int index, byte[] file) {
        byte[][] got = new byte[1][];
        String result = how.call(new Class<?>[] {classes[index]}, new byte[][] {file}, got);
        received[index] = got[0];
        return result;
    }

    private boolean hasCapabilities() {
        for (Replacer how : needed) {
            if (!how.isAvailable()) {
                return false;
            }
        }
        return true;
    }
}
