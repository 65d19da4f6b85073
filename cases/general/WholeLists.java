import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Library;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Holds every element of a list to its type, and to what Java says of it. */
public class WholeLists {
    private static final String WHOLE = "each of its type, once, and none missing";

    /** Gets a list that a function has given, and returns the result of the check. */
    private interface Judge extends Function<Object[], String> {}

    public static void main(String[] args) {
        Gate.run(() -> {
            Loader loader = new Loader();
            List<Object> classes = new ArrayList<>(Arrays.asList(Object.class));
            for (int i = 0; i < Gate.MANY; i++) {
                classes.add(loader.define(new ClassFile("lab/Number" + i)));
            }
            checkLoaderClasses("GetClassLoaderClasses/own", loader, found -> judge(found, Class.class, classes));
            checkLoaderClasses("GetClassLoaderClasses/boot", null, found -> judgeClasses(found, classes, Arrays.asList()));
            checkLoadedClasses(found -> judgeClasses(found, classes, new ArrayList<>(classes)));
            checkModules(found -> judge(found, Module.class, modulesOf(classes)));
            checkThreads(found -> judge(found, Thread.class, Arrays.asList(Thread.currentThread())));
            checkGroups();
        });
    }

    private static String judge(Object[] found, Class<?> type, Collection<?> expected) {
        Set<Object> distinct = new HashSet<>(Arrays.asList(found));
        for (Object each : found) {
            if (!type.isInstance(each)) {
                return "an element is no " + type.getName();
            }
        }
        if (distinct.size() < found.length) {
            return "an element comes twice";
        }
        for (Object each : expected) {
            if (!distinct.contains(each)) {
                System.err.println("missing from a list: " + each);
                return "an element is missing";
            }
        }
        return WHOLE;
    }

    /** What a class is made from was loaded before it. `seen` gets the classes, which keeps them loaded. */
    private static String judgeClasses(Object[] found, List<Object> seen, List<Object> known) {
        List<Object> expected = new ArrayList<>(known);
        for (Object each : found) {
            if (each instanceof Class) {
                Class<?> type = (Class<?>) each;
                if (type.isPrimitive()) {
                    return "an element is a primitive type";
                }
                seen.add(type);
                expected.addAll(Arrays.asList(type.getInterfaces()));
                Class<?> base = type.isArray() ? type.getComponentType() : type.getSuperclass();
                if (base != null && !base.isPrimitive() && !Library.isHidden(base)) {
                    expected.add(base);
                }
            }
        }
        return judge(found, Class.class, expected);
    }

    private static Set<Module> modulesOf(List<Object> classes) {
        Set<Module> modules = new HashSet<>();
        for (Object each : classes) {
            modules.add(((Class<?>) each).getModule());
        }
        try {
            modules.addAll(ModuleLayer.boot().modules());
        } catch (NoClassDefFoundError e) {
            // A class library without layers has no other modules to tell of.
        }
        return modules;
    }

    private static void checkGroups() {
        ThreadGroup own = Thread.currentThread().getThreadGroup();
        List<ThreadGroup> children = Arrays.asList(new ThreadGroup(own, "first"), new ThreadGroup(own, "second"));
        ThreadGroup top = topOf(own);
        checkTopGroups(found -> {
            for (Object each : found) {
                if (each instanceof ThreadGroup && ((ThreadGroup) each).getParent() != null) {
                    return "a group has a parent";
                }
            }
            return judge(found, ThreadGroup.class, Arrays.asList(top));
        });
        checkChildren("own", own, found -> judgeThreads(found, own, Arrays.asList(Thread.currentThread())),
                found -> judgeGroups(found, own, children));
        checkChildren("top", top, found -> judgeThreads(found, top, Arrays.asList()),
                found -> judgeGroups(found, top, own.getParent() == top ? Arrays.asList(own) : Arrays.asList()));
    }

    private static ThreadGroup topOf(ThreadGroup group) {
        return group.getParent() == null ? group : topOf(group.getParent());
    }

    private static String judgeThreads(Object[] found, ThreadGroup parent, List<Thread> expected) {
        for (Object each : found) {
            // A thread that has ended since the call has no group.
            ThreadGroup group = each instanceof Thread ? ((Thread) each).getThreadGroup() : null;
            if (group != null && group != parent) {
                return "a thread is of another group";
            }
        }
        return judge(found, Thread.class, expected);
    }

    private static String judgeGroups(Object[] found, ThreadGroup parent, List<ThreadGroup> expected) {
        for (Object each : found) {
            if (each instanceof ThreadGroup && ((ThreadGroup) each).getParent() != parent) {
                return "a group has another parent";
            }
        }
        return judge(found, ThreadGroup.class, expected);
    }

    private static native void checkLoaderClasses(String id, ClassLoader loader, Judge judge);

    private static native void checkLoadedClasses(Judge judge);

    private static native void checkModules(Judge judge);

    private static native void checkThreads(Judge judge);

    private static native void checkTopGroups(Judge judge);

    private static native void checkChildren(String id, ThreadGroup group, Judge ofThreads, Judge ofGroups);
}
