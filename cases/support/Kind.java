package gate;

/** What kind of thread a situation is about. situations.h mirrors the order. */
public enum Kind {
    PLATFORM("platform"),
    VIRTUAL("virtual"),
    /** The carrier beneath a mounted virtual thread; the state is that of its passenger. */
    CARRIER("carrier");

    /** The kind as ids spell it. */
    public final String id;

    Kind(String id) {
        this.id = id;
    }

    /** An unstarted thread: for a carrier, its passenger. */
    public Thread newThread(String name, Runnable body) {
        return this == PLATFORM ? Threads.platform(name, body) : Threads.virtual(name, body);
    }
}
