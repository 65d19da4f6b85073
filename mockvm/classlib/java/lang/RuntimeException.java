package java.lang;

@SuppressWarnings("serial")
public class RuntimeException extends Exception {
    public RuntimeException() {}
    public RuntimeException(String message) { super(message); }
    public RuntimeException(String message, Throwable cause) { super(message, cause); }
    public RuntimeException(Throwable cause) { super(cause); }

    protected RuntimeException(String message, Throwable cause, boolean suppresses, boolean traces) {
        super(message, cause, suppresses, traces);
    }
}
