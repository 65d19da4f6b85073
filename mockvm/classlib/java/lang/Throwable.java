package java.lang;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

@SuppressWarnings("serial")
public class Throwable implements Serializable {
    private final String detailMessage;
    /** This throwable itself until a cause is given. */
    private Throwable cause = this;
    private long[] frames;
    private StackTraceElement[] stackTrace;
    private Throwable[] suppressed;
    private boolean suppressionDisabled;
    private boolean traceDisabled;

    public Throwable() { this((String) null); }
    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
    public Throwable(String message, Throwable cause) { this(message, cause, true, true); }

    public Throwable(String message) {
        detailMessage = message;
        fillInStackTrace();
    }

    protected Throwable(String message, Throwable cause, boolean suppresses, boolean traces) {
        detailMessage = message;
        this.cause = cause;
        suppressionDisabled = !suppresses;
        traceDisabled = !traces;
        if (traces) fillInStackTrace();
    }

    private static native long[] captureFrames(Throwable throwable);

    public String getMessage() { return detailMessage; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause == this ? null : cause; }

    public synchronized Throwable initCause(Throwable cause) {
        if (this.cause != this) throw new IllegalStateException("the cause is already set", this);
        if (cause == this) throw new IllegalArgumentException("a throwable cannot cause itself");
        this.cause = cause;
        return this;
    }

    public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public Throwable fillInStackTrace() {
        if (!traceDisabled) {
            frames = captureFrames(this);
            stackTrace = null;
        }
        return this;
    }

    public StackTraceElement[] getStackTrace() {
        StackTraceElement[] trace = stackTrace;
        return trace == null ? StackTraceElement.of(frames) : trace.clone();
    }

    public void setStackTrace(StackTraceElement[] trace) {
        StackTraceElement[] copy = trace.clone();
        for (StackTraceElement frame : copy) Objects.requireNonNull(frame);
        if (!traceDisabled) stackTrace = copy;
    }

    public final synchronized void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("a throwable cannot suppress itself");
        Objects.requireNonNull(other);
        if (suppressionDisabled) return;
        Throwable[] earlier = getSuppressed();
        Throwable[] all = Arrays.copyOf(earlier, earlier.length + 1);
        all[earlier.length] = other;
        suppressed = all;
    }

    public final Throwable[] getSuppressed() {
        return suppressed == null ? new Throwable[0] : suppressed.clone();
    }

    public void printStackTrace() { printStackTrace(System.err); }
    public void printStackTrace(PrintStream stream) { stream.print(report()); }

    public void printStackTrace(PrintWriter writer) {
        String text = report();
        // The last line goes by println, which is what makes a writer flush by itself.
        writer.println(text.substring(0, text.length() - 1));
    }

    /** The whole text of printStackTrace, so that one write keeps it in one piece. */
    final String report() {
        StringBuilder text = new StringBuilder();
        report(text, "", "", new StackTraceElement[0], new ArrayList<>());
        return text.toString();
    }

    private void report(StringBuilder text, String indent, String caption, StackTraceElement[] enclosing, List<Throwable> seen) {
        text.append(indent).append(caption);
        for (Throwable earlier : seen) {
            if (earlier != this) continue;
            text.append("[CIRCULAR REFERENCE: ").append(this).append("]\n");
            return;
        }
        seen.add(this);
        text.append(this).append('\n');
        StackTraceElement[] trace = getStackTrace();
        int own = trace.length;
        for (int i = enclosing.length; i > 0 && own > 0 && trace[own - 1].equals(enclosing[i - 1]); i--) own--;
        for (int i = 0; i < own; i++) text.append(indent).append("\tat ").append(trace[i]).append('\n');
        if (own < trace.length) text.append(indent).append("\t... ").append(trace.length - own).append(" more\n");
        for (Throwable other : getSuppressed()) other.report(text, indent + "\t", "Suppressed: ", trace, seen);
        Throwable reason = getCause();
        if (reason != null) reason.report(text, indent, "Caused by: ", trace, seen);
    }
}
