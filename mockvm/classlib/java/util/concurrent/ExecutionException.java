package java.util.concurrent;

@SuppressWarnings("serial")
public class ExecutionException extends Exception {
    protected ExecutionException() {}
    protected ExecutionException(String message) { super(message); }
    public ExecutionException(String message, Throwable cause) { super(message, cause); }
    public ExecutionException(Throwable cause) { super(cause); }
}
