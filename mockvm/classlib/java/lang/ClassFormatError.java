package java.lang;

@SuppressWarnings("serial")
public class ClassFormatError extends LinkageError {
    public ClassFormatError() {}
    public ClassFormatError(String message) { super(message); }
}
