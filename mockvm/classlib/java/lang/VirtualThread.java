package java.lang;

final class VirtualThread extends Thread {
    VirtualThread(Runnable task, String name, boolean inheritLocals) {
        super(task, name, inheritLocals);
        if (task == null) throw new NullPointerException();
    }

    /** The first frame of every virtual thread. */
    private void enter() {
        try {
            task.run();
        } catch (Throwable thrown) {
            dispatchUncaughtException(thrown);
        }
        task = null;
        locals = null;
    }

    /** Calling this directly on a virtual thread does nothing, as the API says. */
    public void run() {}

    public String toString() {
        String name = getName();
        Thread carrier = carrier0();
        return "VirtualThread[#" + threadId() + (name.isEmpty() ? "" : "," + name) + "]/"
                + getState().name().toLowerCase() + (carrier == null ? "" : "@" + carrier.getName());
    }
}
