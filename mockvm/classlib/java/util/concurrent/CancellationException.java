package java.util.concurrent;

@SuppressWarnings("serial")
public class CancellationException extends IllegalStateException {
    public CancellationException() {}
    public CancellationException(String message) { super(message); }
}
