package gate;

/** The part of a mode's conditions that needs Java. agents/support/conditions.h explains them. */
final class Conditions {
    /** Defines one class, and is dropped. */
    private static final class Disposable extends ClassLoader {
        Disposable() {
            super(null);
        }
    }

    private Conditions() {}

    /** On the main thread, before the fixture's body. */
    static void begin() {
        if (isAskedFor("no-continuations") && Threads.HAS_VIRTUAL && !Threads.hasCarriers()) {
            prove("no-continuations", "a running virtual thread has no carrier");
        }
        if (isAskedFor("shared")) {
            // The event of its start is the second environment's proof, even if the case raises none.
            Thread first = Threads.platform("first", null);
            first.start();
            Threads.join(first);
        }
        if (isAskedFor("collecting")) {
            startCollecting(Threads.platform("collector", null), Disposable.class);
        }
    }

    private static native boolean isAskedFor(String condition);

    private static native void prove(String condition, String evidence);

    private static native void startCollecting(Thread unstarted, Class<?> loader);
}
