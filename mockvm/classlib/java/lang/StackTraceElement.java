package java.lang;

import java.io.Serializable;
import java.util.Objects;

@SuppressWarnings("serial")
public final class StackTraceElement implements Serializable {
    private static final int NATIVE_LINE = -2;

    private final String declaringClass;
    private final String methodName;
    private final String fileName;
    private final int lineNumber;

    public StackTraceElement(String declaringClass, String methodName, String fileName, int lineNumber) {
        this.declaringClass = Objects.requireNonNull(declaringClass);
        this.methodName = Objects.requireNonNull(methodName);
        this.fileName = fileName;
        this.lineNumber = lineNumber;
    }

    static native StackTraceElement[] describe(long[] frames);

    static StackTraceElement[] of(long[] frames) {
        return frames == null ? new StackTraceElement[0] : describe(frames);
    }

    public String getClassName() { return declaringClass; }
    public String getMethodName() { return methodName; }
    public String getFileName() { return fileName; }
    public int getLineNumber() { return lineNumber; }
    public boolean isNativeMethod() { return lineNumber == NATIVE_LINE; }
    public int hashCode() { return Objects.hash(declaringClass, methodName, fileName, lineNumber); }

    public boolean equals(Object other) {
        return other instanceof StackTraceElement element && declaringClass.equals(element.declaringClass)
                && methodName.equals(element.methodName) && Objects.equals(fileName, element.fileName) && lineNumber == element.lineNumber;
    }

    public String toString() { return declaringClass + "." + methodName + "(" + place() + ")"; }

    private String place() {
        if (isNativeMethod()) return "Native Method";
        if (fileName == null) return "Unknown Source";
        return lineNumber < 0 ? fileName : fileName + ":" + lineNumber;
    }
}
