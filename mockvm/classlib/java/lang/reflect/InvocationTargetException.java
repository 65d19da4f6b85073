package java.lang.reflect;

@SuppressWarnings("serial")
public class InvocationTargetException extends ReflectiveOperationException {
    public InvocationTargetException(Throwable target) { super(null, target); }
    public InvocationTargetException(Throwable target, String message) { super(message, target); }
    public Throwable getTargetException() { return getCause(); }
}
