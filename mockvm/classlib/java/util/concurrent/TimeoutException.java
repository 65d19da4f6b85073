package java.util.concurrent;

@SuppressWarnings("serial")
public class TimeoutException extends Exception {
    public TimeoutException() {}
    public TimeoutException(String message) { super(message); }
}
