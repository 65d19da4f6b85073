package java.util;

@SuppressWarnings("serial")
public class IllegalFormatException extends IllegalArgumentException {
    public IllegalFormatException(String message) { super(message); }
}
