package com.sun.tools.attach;

@SuppressWarnings("serial")
public class AgentLoadException extends Exception {
    public AgentLoadException() {}
    public AgentLoadException(String message) { super(message); }
}
