package java.util;

@SuppressWarnings("serial")
public class IllegalFormatConversionException extends IllegalFormatException {
    public IllegalFormatConversionException(char conversion, Class<?> type) { super(conversion + " != " + type.getName()); }
}
