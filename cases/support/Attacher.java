package gate;

import com.sun.tools.attach.VirtualMachine;
import java.util.concurrent.locks.LockSupport;

/** Brings the agent in through Agent_OnAttach. Until then the fixture has no native methods. */
public final class Attacher implements Runnable {
    private volatile boolean attached;

    private Attacher() {}

    /** A virtual thread lives through the attach, so the scheduler and a carrier are older than the agent. */
    static void attach(String library, String options) {
        Attacher attacher = new Attacher();
        Thread elder = Threads.HAS_VIRTUAL ? Threads.virtual("elder", attacher) : Threads.platform("elder", attacher);
        elder.start();
        try {
            load(library, options);
        } catch (Exception e) {
            throw new IllegalStateException("cannot attach the agent", e);
        }
        attacher.attached = true;
        LockSupport.unpark(elder);
        Threads.join(elder);
    }

    /** A mode's options may name the start of the path of an attach socket, which the process id completes. */
    public static void load(String library, String options) throws Exception {
        String pid = Long.toString(ProcessHandle.current().pid());
        String socket = System.getProperty("gate.attach.socket");
        if (socket != null) {
            AttachSocket.load(socket.concat(pid), library, options);
        } else {
            VirtualMachine self = VirtualMachine.attach(pid);
            self.loadAgentPath(library, options);
            self.detach();
        }
    }

    @Override
    public void run() {
        while (!attached) {
            LockSupport.park();
        }
    }
}
