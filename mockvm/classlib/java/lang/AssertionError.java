package java.lang;

@SuppressWarnings("serial")
public class AssertionError extends Error {
    public AssertionError() {}
    public AssertionError(String message, Throwable cause) { super(message, cause); }
    public AssertionError(boolean detail) { this(String.valueOf(detail)); }
    public AssertionError(char detail) { this(String.valueOf(detail)); }
    public AssertionError(int detail) { this(String.valueOf(detail)); }
    public AssertionError(long detail) { this(String.valueOf(detail)); }
    public AssertionError(float detail) { this(String.valueOf(detail)); }
    public AssertionError(double detail) { this(String.valueOf(detail)); }
    private AssertionError(String message) { super(message); }

    public AssertionError(Object detail) {
        this(String.valueOf(detail));
        if (detail instanceof Throwable cause) initCause(cause);
    }
}
