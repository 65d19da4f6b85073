package java.io;

import java.util.Locale;

/** Each call is a single write, which keeps lines whole without a monitor that would pin a virtual thread. */
public class PrintStream extends FilterOutputStream implements Appendable {
    private final boolean autoFlush;
    private boolean failed;
    private boolean closed;
    /** The first half of a pair whose second half has not been printed yet, or 0. */
    private char highSurrogate;

    public PrintStream(OutputStream out) { this(out, false); }
    public PrintStream(OutputStream out, boolean autoFlush) {
        super(out);
        if (out == null) throw new NullPointerException("Null output stream");
        this.autoFlush = autoFlush;
    }

    public void write(int b) { send(new byte[] {(byte) b}, 0, 1, b == '\n'); }

    public void write(byte[] bytes, int offset, int length) { send(bytes, offset, length, true); }

    private void send(byte[] bytes, int offset, int length, boolean flushes) {
        try {
            if (closed) failed = true;
            else out.write(bytes, offset, length);
            if (autoFlush && flushes && !closed) out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void flush() {
        try {
            if (closed) failed = true;
            else out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void close() {
        if (closed) return;
        if (highSurrogate != 0) write('?');
        flush();
        closed = true;
        try {
            out.close();
        } catch (IOException e) {
            failed = true;
        }
    }

    public boolean checkError() {
        if (!closed) flush();
        return failed || out instanceof PrintStream inner && !closed && inner.checkError();
    }

    public void print(String text) {
        if (text == null) text = "null";
        if (highSurrogate != 0) text = highSurrogate + text;
        char last = text.isEmpty() ? 0 : text.charAt(text.length() - 1);
        highSurrogate = last >= Character.MIN_SURROGATE && last < Character.MIN_LOW_SURROGATE ? last : 0;
        byte[] bytes = (highSurrogate == 0 ? text : text.substring(0, text.length() - 1)).getBytes();
        if (bytes.length > 0 || closed) write(bytes, 0, bytes.length);
    }

    public void print(Object object) { print(String.valueOf(object)); }
    public void print(char[] text) { print(closed ? "" : String.valueOf(text)); }
    public void print(boolean b) { print(String.valueOf(b)); }
    public void print(char c) { print(String.valueOf(c)); }
    public void print(int number) { print(String.valueOf(number)); }
    public void print(long number) { print(String.valueOf(number)); }
    public void print(float number) { print(String.valueOf(number)); }
    public void print(double number) { print(String.valueOf(number)); }
    public void println() { print("\n"); }
    public void println(String text) { print(text + '\n'); }
    public void println(Object object) { println(String.valueOf(object)); }
    public void println(char[] text) { println(closed ? "" : String.valueOf(text)); }
    public void println(boolean b) { println(String.valueOf(b)); }
    public void println(char c) { println(String.valueOf(c)); }
    public void println(int number) { println(String.valueOf(number)); }
    public void println(long number) { println(String.valueOf(number)); }
    public void println(float number) { println(String.valueOf(number)); }
    public void println(double number) { println(String.valueOf(number)); }
    public PrintStream printf(String format, Object... arguments) { return format(format, arguments); }
    public PrintStream format(String format, Object... arguments) { return append(closed ? "" : String.format(format, arguments)); }
    public PrintStream printf(Locale locale, String format, Object... arguments) { return format(format, arguments); }
    public PrintStream format(Locale locale, String format, Object... arguments) { return format(format, arguments); }
    public PrintStream append(CharSequence text) { print(text); return this; }
    public PrintStream append(char c) { print(c); return this; }
}
