package gate;

/** What the thread of a situation is doing. */
public enum State {
    NEW("new"),
    TERMINATED("terminated"),
    /** Spinning in the top fixture method, with no frame above it. */
    RUNNING("running"),
    IN_NATIVE("in-native"),
    /** In a Breakpoint callback for the top fixture method. */
    AT_EVENT("at-event"),
    /** Runnable but unmounted, while another virtual thread keeps the carrier. */
    YIELDED("yielded"),
    SLEEPING("sleeping"),
    PARKED("parked"),
    TIMED_PARKED("timed-parked"),
    WAITING("waiting"),
    TIMED_WAITING("timed-waiting"),
    /** Woken from Object.wait by the main thread, which still owns the monitor. */
    NOTIFIED("notified"),
    /** Entering a monitor that the main thread owns. */
    BLOCKED("blocked"),
    PINNED_SLEEPING(SLEEPING),
    PINNED_PARKED(PARKED),
    PINNED_TIMED_PARKED(TIMED_PARKED),
    PINNED_WAITING(WAITING),
    PINNED_TIMED_WAITING(TIMED_WAITING),
    PINNED_NOTIFIED(NOTIFIED),
    PINNED_BLOCKED(BLOCKED),
    /** Calling the probe itself. */
    SELF("self"),
    /** The same, with NULL for the thread. */
    SELF_NULL("self-null");

    final String id;
    /** This state without the pin. */
    final State plain;

    State(String id) {
        this.id = id;
        this.plain = this;
    }

    State(State plain) {
        this.id = "pinned-".concat(plain.id);
        this.plain = plain;
    }

    boolean isPinned() {
        return plain != this;
    }

    boolean isAlive() {
        return this != NEW && this != TERMINATED;
    }

    boolean isSelf() {
        return this == SELF || this == SELF_NULL;
    }

    boolean isInObjectWait() {
        return plain == WAITING || plain == TIMED_WAITING;
    }

    boolean isContending() {
        return plain == NOTIFIED || plain == BLOCKED;
    }

    /** An interrupt ends these states, so a thread cannot be held in one with its status set. */
    boolean isInterruptible() {
        return plain == SLEEPING || plain == PARKED || plain == TIMED_PARKED || isInObjectWait();
    }

    boolean existsFor(Kind kind) {
        switch (kind) {
            case PLATFORM:
                return !isPinned() && this != YIELDED;
            case VIRTUAL:
                return true;
            case CARRIER:
                return isPinned() || this == RUNNING || this == IN_NATIVE || this == AT_EVENT;
            default:
                throw new AssertionError(kind);
        }
    }
}
