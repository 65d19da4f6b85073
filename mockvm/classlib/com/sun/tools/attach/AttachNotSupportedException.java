package com.sun.tools.attach;

@SuppressWarnings("serial")
public class AttachNotSupportedException extends Exception {
    public AttachNotSupportedException() {}
    public AttachNotSupportedException(String message) { super(message); }
}
