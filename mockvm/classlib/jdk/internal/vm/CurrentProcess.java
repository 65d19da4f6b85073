package jdk.internal.vm;

/** What ProcessHandle.current returns. */
public final class CurrentProcess implements ProcessHandle {
    /**
     * The host's process id differs from run to run, and a seed must decide all that a program sees.
     * Linux keeps its ids below this number, so a program that passes it on reaches no real process.
     */
    public static final int PID = 1 << 22;

    public static final ProcessHandle INSTANCE = new CurrentProcess();

    private CurrentProcess() {}

    public long pid() { return PID; }
    public int compareTo(ProcessHandle other) { return Long.compare(PID, other.pid()); }
    public String toString() { return Integer.toString(PID); }
}
