package java.io;

import java.util.Locale;

/** Each call is a single write, which keeps lines whole without a monitor that would pin a virtual thread. */
public class PrintStream extends FilterOutputStream implements Appendable {
    private boolean failed;

    public PrintStream(OutputStream out) { super(out); }
    /** This class buffers nothing, so it has nothing to flush by itself. */
    public PrintStream(OutputStream out, boolean autoFlush) { super(out); }

    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

    public void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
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
            super.close();
        } catch (IOException e) {
            failed = true;
        }
    }

    public boolean checkError() { return failed; }

    public void print(String text) {
        byte[] bytes = (text == null ? "null" : text).getBytes();
        write(bytes, 0, bytes.length);
    }

    public void print(Object object) { print(String.valueOf(object)); }
    public void print(char[] text) { print(String.valueOf(text)); }
    public void print(boolean b) { print(String.valueOf(b)); }
    public void print(char c) { print(String.valueOf(c)); }
    public void print(int number) { print(String.valueOf(number)); }
    public void print(long number) { print(String.valueOf(number)); }
    public void print(float number) { print(String.valueOf(number)); }
    public void print(double number) { print(String.valueOf(number)); }
    public void println() { print("\n"); }
    public void println(String text) { print(text + '\n'); }
    public void println(Object object) { println(String.valueOf(object)); }
    public void println(char[] text) { println(String.valueOf(text)); }
    public void println(boolean b) { println(String.valueOf(b)); }
    public void println(char c) { println(String.valueOf(c)); }
    public void println(int number) { println(String.valueOf(number)); }
    public void println(long number) { println(String.valueOf(number)); }
    public void println(float number) { println(String.valueOf(number)); }
    public void println(double number) { println(String.valueOf(number)); }
    public PrintStream printf(String format, Object... arguments) { return format(format, arguments); }
    public PrintStream format(String format, Object... arguments) { return append(String.format(format, arguments)); }
    public PrintStream printf(Locale locale, String format, Object... arguments) { return format(format, arguments); }
    public PrintStream format(Locale locale, String format, Object... arguments) { return format(format, arguments); }
    public PrintStream append(CharSequence text) { print(text); return this; }
    public PrintStream append(char c) { print(c); return this; }
}
