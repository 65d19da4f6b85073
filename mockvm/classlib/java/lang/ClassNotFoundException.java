package java.lang;

@SuppressWarnings("serial")
public class ClassNotFoundException extends ReflectiveOperationException {
    public ClassNotFoundException() { this(null, null); }
    public ClassNotFoundException(String message) { super(message, null); }
    public ClassNotFoundException(String message, Throwable cause) { super(message, cause); }
}
