import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.ALOAD_0;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.GETFIELD;
import static classfiles.Opcodes.GETSTATIC;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.PUTFIELD;
import static classfiles.Opcodes.PUTSTATIC;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Subject;
import gate.Gate;
import gate.Kind;
import gate.Library;
import gate.Named;
import gate.Threads;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/**
 * Each scope defines a "victim" class, lets the agent work on it, drops it and collects. A victim is made and
 * used in a method of its own, so that no frame still refers to it.
 */
public class ClassUnloading {
    private enum Way {
        /** It goes with its loader. */
        LOADER,
        /** It goes alone, while its loader lives on. */
        HIDDEN,
        /** It goes with its loader, and has an older version with an obsolete method. */
        REDEFINED
    }

    private interface Keeper {
        /** Returns the one object through which the victim can be reached. */
        Object keep(Subject victim) throws Exception;
    }

    private static final int CALLS_TO_HEAT = 2000;
    private static final int HEATINGS = 50;

    private static int victims;
    private static String victimName;
    private static volatile Object kept;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Way way : Way.values()) {
                Gate.scope("tags/" + id(way), () -> playTags(way));
            }
            // Before the field events are enabled, which may keep this thread out of compiled code.
            Gate.scope("compiled", ClassUnloading::playCompiled);
            playKeepers();
            for (Way way : Arrays.asList(Way.LOADER, Way.HIDDEN)) {
                Gate.scope("watches/" + id(way), () -> playTraps(way, true));
                Gate.scope("breakpoints/" + id(way), () -> playTraps(way, false));
            }
            Gate.scope("cleared-breakpoint", () -> {
                if (canTrap(false)) {
                    passBreakpoint();
                    requireUnloading();
                }
            });
            // Last, since a VM that takes these ids for good ones may damage itself.
            Gate.scope("obsolete-id", ClassUnloading::playObsoleteId);
            for (Way way : Way.values()) {
                Gate.scope("ids/" + id(way), () -> playIds(way));
            }
            finish();
        });
    }

    private static String id(Way way) {
        return way.name().toLowerCase();
    }

    /** Its method `label` reads and writes a static field and an instance field. */
    private static ClassFile file(String label) {
        ClassFile file = Subject.version(victimName, label);
        file.addField(PUBLIC | STATIC, "held", "Ljava/lang/Object;");
        int shared = file.pool.field(victimName, "shared", "J");
        int own = file.pool.field(victimName, "own", "J");
        file.method("label").code(3, 1, new Bytes().u1(ALOAD_0).op(GETSTATIC, shared).op(PUTFIELD, own)
                .u1(ALOAD_0).op(GETFIELD, own).op(PUTSTATIC, shared)
                .op(LDC_W, file.pool.string(label)).u1(ARETURN)).lines(0, 1);
        return file;
    }

    /** A class with the name of the last victim. */
    private static Subject namesake(Way way, String... options) throws ReflectiveOperationException {
        return Subject.instanceOf(way == Way.HIDDEN ? defineHidden(options) : new Loader().define(file("first")));
    }

    /** The options go by name, so that no signature has a class that an older VM lacks. */
    private static Class<?> defineHidden(String[] names) throws ReflectiveOperationException {
        Library.need(15);
        ClassOption[] options = new ClassOption[names.length];
        for (int i = 0; i < names.length; i++) {
            options[i] = ClassOption.valueOf(names[i]);
        }
        return MethodHandles.lookup().defineHiddenClass(file("first").bytes(), true, options).lookupClass();
    }

    private static Subject newVictim(Way way, String... options) throws ReflectiveOperationException {
        victimName = "ClassUnloading" + ++victims + "Victim";
        Subject victim = namesake(way, options);
        follow(victim.getClass());
        return victim;
    }

    /** Runs the action above a frame of the victim's method `changing`. False if the VM cannot redefine. */
    private static boolean runInside(Subject victim, Way way, Runnable action) {
        if (way == Way.REDEFINED && !canRedefine()) {
            return false;
        }
        victim.steady(() -> {
            if (way == Way.REDEFINED) {
                redefine(victim.getClass(), file("second").bytes());
            }
            action.run();
        });
        return true;
    }

    /** A control class, which no agent has touched, tells whether the VM unloads classes at all. */
    private static boolean requireUnloading() {
        dropControl();
        return checkUnloaded();
    }

    private static void dropControl() {
        followControl(new Loader().define(new ClassFile("lab/Control")));
    }

    private static void playTags(Way way) throws ReflectiveOperationException {
        if (tagVictim(way) && requireUnloading()) {
            checkLists(victimName, ClassUnloading.class.getClassLoader());
            checkTags();
        }
    }

    private static boolean tagVictim(Way way) throws ReflectiveOperationException {
        Subject victim = newVictim(way);
        Class<?> type = victim.getClass();
        Object array = Array.newInstance(type, 1);
        tag(victim, array.getClass(), type.getClassLoader(), new Named("held"));
        return runInside(victim, way, () -> {});
    }

    /** A trap is a breakpoint or a watch. The victim's are still set when it is dropped. */
    private static void playTraps(Way way, boolean watches) throws ReflectiveOperationException {
        if (!canTrap(watches)) {
            return;
        }
        Subject survivor = newVictim(way);
        setTraps("survivor/set", survivor.getClass(), watches);
        trapVictim(way, watches);
        if (watches) {
            requireUnloading();
        } else {
            collect(); // A VM may keep a class for the sake of its breakpoints.
        }
        Subject successor = namesake(way);
        checkHits("successor/untrapped", successor);
        clearTraps("successor/clear-unset", successor.getClass(), watches);
        setTraps("successor/set", successor.getClass(), watches);
        checkHits("successor/trapped", successor);
        clearTraps("successor/clear", successor.getClass(), watches);
        checkHits("survivor/trapped", survivor);
        clearTraps("survivor/clear", survivor.getClass(), watches);
    }

    private static void trapVictim(Way way, boolean watches) throws ReflectiveOperationException {
        Subject victim = newVictim(way);
        setTraps("victim/set", victim.getClass(), watches);
        checkHits("victim/trapped", victim);
    }

    private static void passBreakpoint() throws ReflectiveOperationException {
        Subject victim = newVictim(Way.LOADER);
        setTraps("set", victim.getClass(), false);
        checkHits("trapped", victim);
        clearTraps("clear", victim.getClass(), false);
    }

    private static void checkHits(String id, Subject subject) {
        subject.label();
        reportHits(id);
    }

    private static void playCompiled() throws ReflectiveOperationException {
        if (compileVictim() && requireUnloading()) {
            checkCompiledCode();
        }
    }

    private static boolean compileVictim() throws ReflectiveOperationException {
        Subject victim = newVictim(Way.LOADER);
        if (!watchCompiler(victim.getClass())) {
            return false;
        }
        for (int i = 0; i < HEATINGS && !isCompiled(); i++) {
            for (int call = 0; call < CALLS_TO_HEAT; call++) {
                victim.label();
            }
            Gate.letOthersRun();
        }
        if (!isCompiled()) {
            Gate.unsupported("the VM has not compiled a hot method");
        }
        return isCompiled();
    }

    private static void playKeepers() {
        playKeeper("instance", Way.LOADER, victim -> victim);
        playKeeper("class", Way.LOADER, Subject::getClass);
        playKeeper("empty-array", Way.LOADER, victim -> Array.newInstance(victim.getClass(), 0));
        playKeeper("loader", Way.LOADER, victim -> victim.getClass().getClassLoader());
        playKeeper("sibling", Way.LOADER,
                victim -> ((Loader) victim.getClass().getClassLoader()).define(new ClassFile("lab/Sibling")));
        playKeeper("reflected-method", Way.LOADER, victim -> victim.getClass().getMethod("label"));
        playKeeper("hidden-instance", Way.HIDDEN, victim -> victim);
        playKeeper("hidden-array", Way.HIDDEN, victim -> Array.newInstance(victim.getClass(), 0));
        playKeeper("strong-hidden", Way.HIDDEN, victim -> null, "STRONG");
        for (Kind kind : Arrays.asList(Kind.PLATFORM, Kind.VIRTUAL)) {
            CountDownLatch release = new CountDownLatch(1);
            playKeeper(kind.id + "-frame", Way.LOADER, victim -> parkInside(kind, victim, release));
            release.countDown();
        }
    }

    private static void playKeeper(String name, Way way, Keeper keeper, String... options) {
        Gate.scope("kept-by/" + name, () -> {
            keepVictim(way, keeper, options);
            collect();
            checkKept();
            kept = null;
        });
    }

    private static void keepVictim(Way way, Keeper keeper, String... options) throws Exception {
        Subject victim = newVictim(way, options);
        mark(victim.getClass());
        kept = keeper.keep(victim);
    }

    /** The thread takes the victim out of the array, so that only its frames have it. */
    private static Thread parkInside(Kind kind, Subject victim, CountDownLatch release) {
        Subject[] handed = {victim};
        Thread thread = kind.newThread("keeper", () -> handed[0].steady(() -> {
            handed[0] = null;
            try {
                release.await();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }));
        thread.start();
        Gate.await("the keeper to park", () -> thread.getState() == Thread.State.WAITING && handed[0] == null);
        Threads.settle(thread);
        return thread;
    }

    /** The class stays, but a VM may drop its old version once no frame runs that. */
    private static void playObsoleteId() throws ReflectiveOperationException {
        Subject victim = newVictim(Way.REDEFINED);
        kept = victim;
        if (runInside(victim, Way.REDEFINED, ClassUnloading::storeIds)) {
            redefine(victim.getClass(), file("third").bytes());
            collect();
            checkObsoleteId();
        }
        kept = null;
    }

    private static void playIds(Way way) throws ReflectiveOperationException {
        if (storeVictimIds(way) && requireUnloading()) {
            checkStaleIds();
            // These may get the memory that the victim had.
            Subject[] successors = new Subject[8];
            for (int i = 0; i < successors.length; i++) {
                successors[i] = namesake(way);
                takeIds(successors[i].getClass());
            }
            checkIdsAfterSuccessors();
            kept = successors;
        }
    }

    private static boolean storeVictimIds(Way way) throws ReflectiveOperationException {
        return runInside(newVictim(way), way, ClassUnloading::storeIds);
    }

    /** Makes the class the victim, of which the agent keeps a weak reference. */
    private static native void follow(Class<?> type);

    private static native void followControl(Class<?> type);

    /** Collects until the victim is gone. If it stays, the checks below `after` are unsupported. */
    private static native boolean checkUnloaded();

    private static native void collect();

    private static native boolean canRedefine();

    private static native void redefine(Class<?> type, byte[] bytes);

    private static native void tag(Subject victim, Class<?> arrayClass, ClassLoader loader, Object held);

    private static native void checkLists(String name, ClassLoader parent);

    private static native void checkTags();

    private static native boolean canTrap(boolean watches);

    private static native void setTraps(String id, Class<?> type, boolean watches);

    private static native void clearTraps(String id, Class<?> type, boolean watches);

    private static native void reportHits(String id);

    private static native boolean watchCompiler(Class<?> type);

    private static native boolean isCompiled();

    private static native void checkCompiledCode();

    /** Stores ids of the class, tags it and sets its static field. */
    private static native void mark(Class<?> type);

    private static native void checkKept();

    /** Stores ids of the victim, which has a frame on the caller's stack. */
    private static native void storeIds();

    private static native void checkObsoleteId();

    private static native void checkStaleIds();

    private static native void takeIds(Class<?> type);

    private static native void checkIdsAfterSuccessors();

    private static native void finish();
}
