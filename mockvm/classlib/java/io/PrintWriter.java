package java.io;

/** Buffers nothing, and makes each call a single write. */
public class PrintWriter extends Writer {
    protected Writer out;
    private boolean failed;

    public PrintWriter(Writer out) { this.out = out; }
    public PrintWriter(Writer out, boolean autoFlush) { this(out); }
    public PrintWriter(OutputStream out, boolean autoFlush) { this(out); }

    public PrintWriter(OutputStream stream) {
        this(new Writer() {
            public void write(char[] chars, int offset, int length) throws IOException {
                stream.write(new String(chars, offset, length).getBytes());
            }

            public void flush() throws IOException { stream.flush(); }
            public void close() throws IOException { stream.close(); }
        });
    }

    public void write(char[] chars, int offset, int length) {
        try {
            out.write(chars, offset, length);
        } catch (IOException e) {
            failed = true;
        }
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            failed = true;
        }
    }

    public boolean checkError() { return failed; }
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
    public void println() { print("\n"); }
    public void println(String text) { print(text + '\n'); }
    public void println(Object value) { println(String.valueOf(value)); }
    public void println(char[] value) { println(String.valueOf(value)); }
    public void println(boolean value) { println(String.valueOf(value)); }
    public void println(char value) { println(String.valueOf(value)); }
    public void println(int value) { println(String.valueOf(value)); }
    public void println(long value) { println(String.valueOf(value)); }
    public void println(float value) { println(String.valueOf(value)); }
    public void println(double value) { println(String.valueOf(value)); }
    public PrintWriter printf(String format, Object... arguments) { return format(format, arguments); }
    public PrintWriter format(String format, Object... arguments) { return append(String.format(format, arguments)); }
    public PrintWriter append(CharSequence text) { print(text); return this; }
    public PrintWriter append(char c) { print(c); return this; }
}
