package java.lang;

@SuppressWarnings("serial")
public class IllegalAccessError extends IncompatibleClassChangeError {
    public IllegalAccessError() {}
    public IllegalAccessError(String message) { super(message); }
}
