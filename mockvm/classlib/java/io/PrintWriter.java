package java.io;

import java.util.Objects;

/** Makes each call a single write, which keeps lines whole. */
public class PrintWriter extends Writer {
    /** Null once the writer is closed. */
    protected Writer out;
    private final boolean autoFlush;
    private PrintStream printStream;
    private boolean failed;

    public PrintWriter(Writer out) { this(out, false); }
    public PrintWriter(OutputStream stream) { this(stream, false); }

    public PrintWriter(Writer out, boolean autoFlush) {
        this.out = Objects.requireNonNull(out);
        this.autoFlush = autoFlush;
    }

    public PrintWriter(OutputStream stream, boolean autoFlush) {
        this(new BufferingEncoder(stream), autoFlush);
        if (stream instanceof PrintStream inner) printStream = inner;
    }

    private Writer open() throws IOException {
        Writer current = out;
        if (current == null) throw new IOException("Stream closed");
        return current;
    }

    public void write(char[] chars, int offset, int length) {
        try {
            open().write(chars, offset, length);
        } catch (IOException e) {
            failed = true;
        }
    }

    public void flush() {
        try {
            open().flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void close() {
        try {
            if (out != null) out.close();
            out = null;
        } catch (IOException e) {
            failed = true;
        }
    }

    public boolean checkError() {
        if (out != null) flush();
        if (out instanceof PrintWriter inner) return inner.checkError();
        return printStream != null ? printStream.checkError() : failed;
    }

    private PrintWriter printAndFlush(String text) {
        print(text);
        if (autoFlush) flush();
        return this;
    }

    public void write(String text) { write(text.toCharArray(), 0, text.length()); }
    public void print(String text) { write(text == null ? "null" : text); }
    public void print(Object value) { print(String.valueOf(value)); }
    public void print(char[] value) { print(String.valueOf(value)); }
    public void print(boolean value) { print(String.valueOf(value)); }
    public void print(char value) { print(String.valueOf(value)); }
    public void print(int value) { print(String.valueOf(value)); }
    public void print(long value) { print(String.valueOf(value)); }
    public void print(float value) { print(String.valueOf(value)); }
    public void print(double value) { print(String.valueOf(value)); }
    public void println() { printAndFlush("\n"); }
    public void println(String text) { printAndFlush(text + '\n'); }
    public void println(Object value) { println(String.valueOf(value)); }
    public void println(char[] value) { println(String.valueOf(value)); }
    public void println(boolean value) { println(String.valueOf(value)); }
    public void println(char value) { println(String.valueOf(value)); }
    public void println(int value) { println(String.valueOf(value)); }
    public void println(long value) { println(String.valueOf(value)); }
    public void println(float value) { println(String.valueOf(value)); }
    public void println(double value) { println(String.valueOf(value)); }
    public PrintWriter printf(String format, Object... arguments) { return format(format, arguments); }
    public PrintWriter format(String format, Object... arguments) { return printAndFlush(out == null ? "" : String.format(format, arguments)); }
    public PrintWriter append(CharSequence text) { print(text); return this; }
    public PrintWriter append(char c) { print(c); return this; }
}
