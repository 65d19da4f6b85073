package gate;

import com.sun.tools.attach.VirtualMachine;
import java.util.concurrent.locks.LockSupport;

/** Brings the agent in through Agent_OnAttach. Until then the fixture has no native methods. */
final class Attacher implements Runnable {
    private volatile boolean attached;

    private Attacher() {}

    /** A virtual thread lives through the attach, so the scheduler and a carrier are older than the agent. */
    static void attach(String library, String options) {
        Attacher attacher = new Attacher();
        Thread elder = Threads.HAS_VIRTUAL ? Threads.virtual("elder", attacher) : Threads.platform("elder", attacher);
        elder.start();
        try {
            VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
            self.loadAgentPath(library, options);
            self.detach();
        } catch (Exception e) {
            throw new IllegalStateException("cannot attach the agent", e);
        }
        attacher.attached = true;
        LockSupport.unpark(elder);
        Threads.join(elder);
    }

    @Override
    public void run() {
        while (!attached) {
            LockSupport.park();
        }
    }
}
