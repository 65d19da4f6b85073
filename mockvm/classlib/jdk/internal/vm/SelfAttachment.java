package jdk.internal.vm;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;

/** A program's connection to the VM that runs it, which is the only VM that the mock can attach to. */
public final class SelfAttachment extends VirtualMachine {
    private volatile boolean detached;

    public SelfAttachment(String id) throws AttachNotSupportedException, IOException {
        super(id);
        if (parsePid(id) != CurrentProcess.PID) throw new IOException("No such process: " + id);
        if (!isAllowed()) throw new IOException("Can not attach to current VM");
        startListener();
    }

    private static int parsePid(String id) throws AttachNotSupportedException {
        int pid;
        try {
            pid = Integer.parseInt(id);
        } catch (NumberFormatException notANumber) {
            pid = 0;
        }
        if (pid < 1) throw new AttachNotSupportedException("Invalid process identifier: " + id);
        return pid;
    }

    /** Reads the VM's own properties, since on a JDK System.setProperty cannot give the permission. */
    private static boolean isAllowed() {
        String[] pairs = VM.properties();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i].equals("jdk.attach.allowAttachSelf")) {
                return pairs[i + 1].isEmpty() || Boolean.parseBoolean(pairs[i + 1]);
            }
        }
        return false;
    }

    public void loadAgentPath(String path, String options)
            throws AgentLoadException, AgentInitializationException, IOException {
        load(path, true, options);
    }

    public void loadAgentLibrary(String name, String options)
            throws AgentLoadException, AgentInitializationException, IOException {
        load(name, false, options);
    }

    public void detach() { detached = true; }

    private void load(String name, boolean isPath, String options)
            throws AgentLoadException, AgentInitializationException, IOException {
        if (name == null) throw new NullPointerException("agentLibrary cannot be null");
        if (detached) throw new IOException("Detached from target VM");
        int result = loadAgent(name, isPath, options == null ? "" : options);
        if (result != 0) throw new AgentInitializationException("Agent_OnAttach failed", result);
    }

    private static native void startListener();

    /** Waits until the thread "Attach Listener" has run Agent_OnAttach, and gives what that returned. */
    private static native int loadAgent(String name, boolean isPath, String options) throws AgentLoadException;
}
