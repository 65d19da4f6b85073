package java.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.internal.loader.AppClassLoader;
import jdk.internal.vm.Services;

/** java.base, or a loader's unnamed module. The VM enforces nothing of what a module says here. */
public final class Module {
    private static final Module BASE = new Module("java.base", null);
    private static final Module BOOT_UNNAMED = new Module(null, null);

    private enum Right { READ, EXPORT, OPEN, USE }

    /** What an agent has added to java.base: to a package or a service, for another module. */
    private static final class Grant {
        static final List<Grant> ALL = new ArrayList<>();

        final Right right;
        final Object subject;
        final Module other;

        Grant(Right right, Object subject, Module other) {
            this.right = right;
            this.subject = subject;
            this.other = other;
        }
    }

    private final String name;
    private final ClassLoader loader;

    Module(String name, ClassLoader loader) {
        this.name = name;
        this.loader = loader;
    }

    private static native boolean baseHasPackage(String name);
    /** Whether a ClassFileLoadHook has replaced one of its classes. */
    private static native boolean baseIsTransformed();

    static Module ofBootPackage(String name) { return baseHasPackage(name) ? BASE : BOOT_UNNAMED; }

    public String getName() { return name; }
    public boolean isNamed() { return name != null; }
    public ClassLoader getClassLoader() { return loader; }

    public boolean canRead(Module other) {
        boolean mayHoldAgents = other == BOOT_UNNAMED || other.loader == AppClassLoader.INSTANCE;
        return !isNamed() || other == this || mayHoldAgents && baseIsTransformed() || has(Right.READ, this, other);
    }

    public boolean isExported(String name) { return isOpen(name) || name.startsWith("java.") && baseHasPackage(name); }
    public boolean canUse(Class<?> service) { return has(Right.USE, Objects.requireNonNull(service), null) || !isNamed(); }

    public boolean isOpen(String name) {
        Objects.requireNonNull(name);
        return !isNamed();
    }

    public boolean isExported(String name, Module other) {
        return isOpen(name, other) || isExported(name) || has(Right.EXPORT, name, other);
    }

    public boolean isOpen(String name, Module other) {
        Objects.requireNonNull(other);
        return isOpen(name) || other == this && baseHasPackage(name) || has(Right.OPEN, name, other);
    }

    public String toString() {
        return isNamed() ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }

    // JVMTI calls these five, for java.base only.
    static void grantRead(Module other) { add(Right.READ, BASE, other); }
    static void grantExport(String name, Module other) { add(Right.EXPORT, name, other); }
    static void grantOpen(String name, Module other) { add(Right.OPEN, name, other); }
    static void grantUse(Class<?> service) { add(Right.USE, service, null); }
    static void grantProvide(Class<?> service, Class<?> provider) { Services.add(service, provider); }

    private static synchronized void add(Right right, Object subject, Module other) {
        Grant.ALL.add(new Grant(right, subject, other));
    }

    private static synchronized boolean has(Right right, Object subject, Module other) {
        for (Grant grant : Grant.ALL) {
            if (grant.right == right && grant.subject.equals(subject) && grant.other == other) return true;
        }
        return false;
    }
}
