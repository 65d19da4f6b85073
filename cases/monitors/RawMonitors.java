import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.ArrayList;
import java.util.concurrent.locks.LockSupport;

/** Lends threads to the agent. Only in the launch "unmounting" does an owner return to Java code. */
public class RawMonitors {
    private static final ArrayList<Thread> HELPERS = new ArrayList<>();
    private static volatile Kind kind;
    private static volatile boolean entered;
    private static volatile boolean released;

    public static void main(String[] args) {
        Gate.run(() -> {
            if (args.length > 0) {
                Gate.scope("owner-parked", RawMonitors::parkWhileOwning);
                return;
            }
            for (Kind next : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                kind = next;
                Gate.onThread(next, RawMonitors::checkAll);
            }
            Gate.scope("bad", RawMonitors::checkArguments);
        });
    }

    private static void parkWhileOwning() {
        Thread owner = Threads.virtual("owner", () -> {
            entered = enter();
            while (!released) {
                LockSupport.park();
            }
            exit();
        });
        Thread other = Threads.virtual("other", RawMonitors::notifyWithoutEntering);
        owner.start();
        Gate.await("the owner to park", () -> entered && owner.getState() == Thread.State.WAITING);
        other.start();
        Gate.letOthersRun(); // It cannot be joined yet: a raw monitor may pin its owner.
        released = true;
        LockSupport.unpark(owner);
        Threads.join(other);
        Threads.join(owner);
        destroy();
    }

    /** Called by the agent. */
    private static Thread startHelper(int job) {
        Thread helper = kind.newThread("helper", () -> work(job));
        HELPERS.add(helper);
        helper.start();
        return helper;
    }

    /** Called by the agent. */
    private static void joinHelpers() {
        while (!HELPERS.isEmpty()) {
            Threads.join(HELPERS.remove(0));
        }
    }

    private static native void work(int job);

    private static native void checkAll();

    private static native void checkArguments();

    private static native boolean enter();

    private static native void exit();

    private static native void destroy();

    private static native void notifyWithoutEntering();
}
