import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Library;

public class LoadedClasses {
    /** Prints how often the class is listed. */
    private static native void countInAll(String id, Class<?> type);

    private static native void countInLoader(String id, ClassLoader loader, Class<?> type);

    private static native void makeBadCalls();

    public static void main(String[] args) {
        Gate.run(() -> {
            Loader parent = new Loader();
            Loader child = new Loader(parent);
            Class<?> delegated = parent.initialize(new ClassFile("lab/Delegated"));
            Class<?> unused = parent.define(new ClassFile("lab/Unused"));
            Class<?> own = child.define(new ClassFile("lab/Own"));
            Class<?> namesake = new Loader().define(new ClassFile("lab/Own"));
            Class.forName("lab.Delegated", false, child);
            Class<?> matrix = Class.forName("[[Llab.Own;", false, child);

            countInAll("object", Object.class);
            countInAll("interface", Runnable.class);
            countInAll("delegated", delegated);
            countInAll("unlinked", own);
            countInAll("namesake", namesake);
            countInAll("array", matrix.getComponentType());
            countInAll("matrix", matrix);
            countInAll("int-array", int[].class);
            countInAll("int-matrix", int[][][].class);
            countInAll("int", int.class);
            countInAll("void", void.class);

            countInLoader("child/own", child, own);
            countInLoader("child/matrix", child, matrix);
            countInLoader("child/delegated", child, delegated);
            countInLoader("child/superclass", child, Object.class);
            countInLoader("child/unused", child, unused);
            countInLoader("child/namesake", child, namesake);
            countInLoader("parent/delegated", parent, delegated);
            countInLoader("parent/unused", parent, unused);
            countInLoader("parent/own", parent, own);
            countInLoader("boot/object", null, Object.class);
            countInLoader("boot/array", null, String[].class);
            countInLoader("boot/own", null, own);
            countInLoader("boot/int", null, int.class);
            countInLoader("system/main", LoadedClasses.class.getClassLoader(), LoadedClasses.class);

            Gate.scope("hidden", LoadedClasses::countHidden);
            Gate.scope("bad", LoadedClasses::makeBadCalls);
        });
    }

    private static void countHidden() {
        Runnable lambda = () -> {};
        Class<?> hidden = lambda.getClass();
        if (!Library.isHidden(hidden)) {
            Gate.unsupported("the class of a lambda is not hidden");
            return;
        }
        countInAll("class", hidden);
        countInAll("array", hidden.arrayType());
        countInLoader("class", hidden.getClassLoader(), hidden);
        countInLoader("array", hidden.getClassLoader(), hidden.arrayType());
    }
}
