package com.sun.tools.attach;

import java.io.IOException;
import jdk.internal.vm.SelfAttachment;

/** The part of the Attach API with which a program loads a native agent into its own VM. */
public abstract class VirtualMachine {
    private final String id;

    protected VirtualMachine(String id) {
        if (id == null) throw new NullPointerException("id cannot be null");
        this.id = id;
    }

    public static VirtualMachine attach(String id) throws AttachNotSupportedException, IOException {
        return new SelfAttachment(id);
    }

    public final String id() { return id; }

    public abstract void detach() throws IOException;

    public abstract void loadAgentPath(String path, String options)
            throws AgentLoadException, AgentInitializationException, IOException;

    public abstract void loadAgentLibrary(String name, String options)
            throws AgentLoadException, AgentInitializationException, IOException;

    public void loadAgentPath(String path) throws AgentLoadException, AgentInitializationException, IOException {
        loadAgentPath(path, null);
    }

    public void loadAgentLibrary(String name) throws AgentLoadException, AgentInitializationException, IOException {
        loadAgentLibrary(name, null);
    }
}
