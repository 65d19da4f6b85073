package java.lang;

@SuppressWarnings("serial")
public class NoSuchFieldException extends ReflectiveOperationException {
    public NoSuchFieldException() {}
    public NoSuchFieldException(String message) { super(message); }
}
