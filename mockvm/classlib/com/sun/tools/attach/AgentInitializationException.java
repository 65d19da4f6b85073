package com.sun.tools.attach;

@SuppressWarnings("serial")
public class AgentInitializationException extends Exception {
    private final int returnValue;

    public AgentInitializationException() { this(null, 0); }
    public AgentInitializationException(String message) { this(message, 0); }

    public AgentInitializationException(String message, int returnValue) {
        super(message);
        this.returnValue = returnValue;
    }

    public int returnValue() { return returnValue; }
}
