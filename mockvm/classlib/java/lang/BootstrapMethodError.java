package java.lang;

@SuppressWarnings("serial")
public class BootstrapMethodError extends LinkageError {
    public BootstrapMethodError() {}
    public BootstrapMethodError(String message) { super(message); }
    public BootstrapMethodError(String message, Throwable cause) { super(message, cause); }
}
