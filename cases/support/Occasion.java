package gate;

/**
 * Each way in which a thread raises an event that brings a JNI environment. A trial runs the occasion's
 * operation once on a fresh thread named "target". The native half is agents/support/occasions.c.
 */
public enum Occasion {
    ENTRY("MethodEntry/java", "takes"),
    SYNCHRONIZED_ENTRY("MethodEntry/synchronized", "takesLocked"),
    NATIVE_ENTRY("MethodEntry/native", "nativeTakes"),
    ENTRY_FROM_NATIVE("MethodEntry/from-native", "takes"),
    LONG_EXIT("MethodExit/long", "giveLong"),
    DOUBLE_EXIT("MethodExit/double", "giveDouble"),
    OBJECT_EXIT("MethodExit/object", "giveObject"),
    NATIVE_LONG_EXIT("MethodExit/native-long", "nativeLong"),
    NATIVE_DOUBLE_EXIT("MethodExit/native-double", "nativeDouble"),
    NATIVE_OBJECT_EXIT("MethodExit/native-object", "nativeObject"),
    THROWING_EXIT("MethodExit/throwing", "fails"),
    UNWINDING_EXIT("MethodExit/unwinding", "passesOn"),
    NATIVE_THROWING_EXIT("MethodExit/native-throwing", "nativeFails"),
    OBJECT_POP("FramePop/object", "giveObject"),
    UNWINDING_POP("FramePop/unwinding", "passesOn"),
    STEP("SingleStep/operands", "plain@7"),
    STEP_AFTER_NATIVE("SingleStep/after-native", "afterNative@3"),
    BREAK("Breakpoint/operands", "plain@7"),
    BREAK_AFTER_NATIVE("Breakpoint/after-native", "afterNative@3"),
    READ("FieldAccess/object", "objectField"),
    STATIC_READ("FieldAccess/static", "realField"),
    JNI_READ("FieldAccess/jni", "objectField"),
    LONG_WRITE("FieldModification/long", "wideField"),
    OBJECT_WRITE("FieldModification/object", "objectField"),
    STATIC_WRITE("FieldModification/static", "realField"),
    JNI_WRITE("FieldModification/jni-object", "objectField"),
    JNI_STATIC_WRITE("FieldModification/jni-static", "realField"),
    THROW("Exception/same-frame", "Parcel"),
    UNWINDING_THROW("Exception/unwinding", "Parcel"),
    VM_THROW("Exception/by-vm", "ArithmeticException"),
    NATIVE_THROW("Exception/from-native", "Parcel"),
    CATCH("ExceptionCatch/same-frame", "Parcel"),
    UNWINDING_CATCH("ExceptionCatch/unwinding", "Parcel"),
    CLASS_FILE("ClassFileLoadHook/defined", "Guest"),
    CLASS_LOAD("ClassLoad/defined", "Guest"),
    CLASS_PREPARE("ClassPrepare/defined", "Guest"),
    BIND("NativeMethodBind/first-call", "bound"),
    REGISTER("NativeMethodBind/registered", "bound"),
    WAIT("MonitorWait/timed", "lock"),
    WAITED("MonitorWaited/timed", "lock"),
    CONTEND("MonitorContendedEnter/block", "lock"),
    ENTERED("MonitorContendedEntered/block", "lock"),
    VM_ALLOCATION("VMObjectAlloc/reflection", "Probe[]"),
    SAMPLE("SampledObjectAlloc/array", "Probe[]"),
    EXHAUSTION("ResourceExhausted/heap", "heap"),
    START("ThreadStart/new", "target"),
    END("ThreadEnd/returned", "target"),
    VIRTUAL_START("VirtualThreadStart/new", "target"),
    VIRTUAL_END("VirtualThreadEnd/returned", "target");

    /** What a case adds to a trial. */
    public interface Director {
        /** On the target, before the operation. */
        default void before() {}

        /** On the target at the switching point, unless the agent's function for that has dealt with it. */
        default void atSwitchingPoint() {}

        /** On the calling thread, once the target has been started. */
        default void meanwhile(Thread target) {}
    }

    private static final long WIDE = 0x1122334455667788L;
    private static final double REAL = -2.5;
    private static final Director NOBODY = new Director() {};

    private static volatile Occasion current;
    private static volatile Director director = NOBODY;
    private static volatile String result;

    /** The event's name, and then the variant. */
    public final String id;
    /** What event_subject gives for the event in question. */
    private final String subject;

    Occasion(String id, String subject) {
        this.id = id;
        this.subject = subject;
    }

    /** Runs the body in the scope "kind/Event/variant", if that kind of thread has the event. */
    public void inScope(Kind kind, Gate.Body body) {
        if (id.startsWith(kind == Kind.VIRTUAL ? "Thread" : "VirtualThread")) {
            return;
        }
        Gate.scope(kind.id + "/" + id, () -> {
            kind.newThread("unused", () -> {}); // Ends the scope on a VM that lacks the kind.
            if (select(id.substring(0, id.indexOf('/')), subject, Operations.class, Operations.Box.class)) {
                current = this;
                rehearse();
                body.run();
            }
        });
        deselect();
    }

    /**
     * A first run with no event. It loads and links what the operation uses, so that every trial meets the
     * same code, and a compiler no longer has a reason to leave that code.
     */
    private void rehearse() {
        if (this != EXHAUSTION && this != SAMPLE) {
            play(Kind.PLATFORM, NOBODY);
        }
    }

    /** One trial, as the check `name`, whose value is the operation's result. False if it was skipped. */
    public boolean trial(String name, Kind kind, Director director) {
        if (!begin(name)) {
            return false;
        }
        result = "the operation did not end";
        try {
            play(kind, director);
        } finally {
            finish(result);
        }
        return true;
    }

    private void play(Kind kind, Director chosen) {
        director = chosen;
        Operations.isAboutToLock = false;
        Operations.Box.realField = 0;
        if (this == BIND || this == REGISTER) {
            unbind(Unbound.class);
        }
        Thread target = kind.newThread("target", this::runOnTarget);
        if (this == CONTEND || this == ENTERED) {
            boolean unmounts = kind == Kind.VIRTUAL && Threads.hasCarriers() && !Threads.monitorsPin();
            synchronized (Operations.LOCK) {
                target.start();
                chosen.meanwhile(target);
                Gate.await("the target to contend", () -> Operations.isAboutToLock
                        && target.getState() == Thread.State.BLOCKED && !isAwaited());
                if (unmounts) {
                    Threads.awaitFreeCarrier();
                }
            }
        } else {
            target.start();
            chosen.meanwhile(target);
        }
        Threads.join(target);
    }

    private void runOnTarget() {
        try {
            director.before();
            result = perform(WIDE, REAL, new Named("cargo"));
        } catch (Exception | Error e) {
            result = e.toString();
        }
        retire();
    }

    private String perform(long wide, double real, Object cargo) throws Exception {
        switch (this) {
            case ENTRY:
                return Operations.enter(wide, real, cargo);
            case SYNCHRONIZED_ENTRY:
                return Operations.enterSynchronized(wide, real, cargo);
            case NATIVE_ENTRY:
                return Operations.enterNative(wide, real, cargo);
            case ENTRY_FROM_NATIVE:
                return Operations.nativeCalls(wide, real, cargo);
            case LONG_EXIT:
            case DOUBLE_EXIT:
            case OBJECT_EXIT:
            case OBJECT_POP:
                return Operations.give(wide, real, cargo);
            case NATIVE_LONG_EXIT:
            case NATIVE_DOUBLE_EXIT:
            case NATIVE_OBJECT_EXIT:
                return Operations.giveNatively(wide, real, cargo);
            case THROWING_EXIT:
            case UNWINDING_EXIT:
            case UNWINDING_POP:
            case UNWINDING_THROW:
            case UNWINDING_CATCH:
                return Operations.unwind(wide, real, cargo);
            case NATIVE_THROWING_EXIT:
            case NATIVE_THROW:
                return Operations.unwindNative(wide, real, cargo);
            case STEP:
            case BREAK:
            case START:
            case END:
            case VIRTUAL_START:
            case VIRTUAL_END:
                return Operations.plain(wide, real, cargo);
            case STEP_AFTER_NATIVE:
            case BREAK_AFTER_NATIVE:
                return Operations.afterNative(wide, real, cargo);
            case READ:
            case STATIC_READ:
                return Operations.read(wide, real, cargo);
            case JNI_READ:
                return Operations.readNatively(wide, real, cargo);
            case LONG_WRITE:
            case OBJECT_WRITE:
            case STATIC_WRITE:
                return Operations.write(wide, real, cargo);
            case JNI_WRITE:
            case JNI_STATIC_WRITE:
                return Operations.writeNatively(wide, real, cargo);
            case THROW:
            case CATCH:
                return Operations.recover(wide, real, cargo);
            case VM_THROW:
                return Operations.divide(wide, real, cargo);
            case CLASS_FILE:
            case CLASS_LOAD:
            case CLASS_PREPARE:
                return Operations.load(wide, real, cargo);
            case BIND:
                return Operations.bind(wide, real, cargo);
            case REGISTER:
                return Operations.register(wide, real, cargo);
            case WAIT:
            case WAITED:
                return Operations.await(wide, real, cargo);
            case CONTEND:
            case ENTERED:
                return Operations.contend(wide, real, cargo);
            case VM_ALLOCATION:
                return Operations.reflect(wide, real, cargo);
            case SAMPLE:
                return Operations.sample(wide, real, cargo);
            case EXHAUSTION:
                return Operations.exhaust(wide, real, cargo);
            default:
                throw new AssertionError(this);
        }
    }

    /** The switching point, as Java code passes it. */
    static void pass() {
        if (!reachPoint()) {
            leaveToDirector();
        }
    }

    /** For operations that call several methods, of which only the occasion's subject has the point. */
    static void passIn(String method) {
        if (method.equals(current.subject)) {
            pass();
        }
    }

    /** Native code calls this too. */
    private static void leaveToDirector() {
        director.atSwitchingPoint();
    }

    static Operations.Box filledBox(double real, Object cargo) {
        Operations.Box box = new Operations.Box();
        Operations.Box.realField = real;
        box.objectField = cargo;
        return box;
    }

    private static native boolean select(String event, String subject, Class<?> operations, Class<?> box);

    private static native void deselect();

    private static native boolean begin(String name);

    private static native void retire();

    private static native void finish(String result);

    private static native boolean reachPoint();

    /** Whether the occasion's event has come in this trial. */
    static native boolean hasCome();

    /** Whether the event is MonitorContendedEnter and is enabled, and its callback has yet to return. */
    private static native boolean isAwaited();

    private static native void unbind(Class<?> holder);
}
