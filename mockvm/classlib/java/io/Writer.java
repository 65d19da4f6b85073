package java.io;

public abstract class Writer implements Appendable, Closeable, Flushable {
    protected Writer() {}

    public abstract void write(char[] chars, int offset, int length) throws IOException;

    public void write(int c) throws IOException { write(new char[] {(char) c}); }
    public void write(char[] chars) throws IOException { write(chars, 0, chars.length); }
    public void write(String text) throws IOException { write(text.toCharArray()); }
    public Writer append(CharSequence text) throws IOException { write(String.valueOf(text)); return this; }
    public Writer append(char c) throws IOException { write(c); return this; }
}
