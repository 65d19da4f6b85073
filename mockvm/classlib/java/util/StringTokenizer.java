package java.util;

public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private final String delimiters;
    private final boolean returnsDelimiters;
    private int position;

    public StringTokenizer(String text) { this(text, " \t\n\r\f"); }
    public StringTokenizer(String text, String delimiters) { this(text, delimiters, false); }

    public StringTokenizer(String text, String delimiters, boolean returnsDelimiters) {
        this.text = Objects.requireNonNull(text);
        this.delimiters = delimiters;
        this.returnsDelimiters = returnsDelimiters;
    }

    public boolean hasMoreTokens() { return startOfToken(position) < text.length(); }
    public boolean hasMoreElements() { return hasMoreTokens(); }
    public Object nextElement() { return nextToken(); }

    public String nextToken() {
        int start = position = startOfToken(position);
        if (start == text.length()) throw new NoSuchElementException();
        position = endOfToken(start);
        return text.substring(start, position);
    }

    public int countTokens() {
        int count = 0;
        for (int start = startOfToken(position); start < text.length(); start = startOfToken(endOfToken(start))) count++;
        return count;
    }

    private int after(int index) { return index + Character.charCount(text.codePointAt(index)); }

    private boolean isDelimiter(int index) {
        for (int i = 0; i < delimiters.length(); i += Character.charCount(delimiters.codePointAt(i))) {
            if (delimiters.codePointAt(i) == text.codePointAt(index)) return true;
        }
        return false;
    }

    private int startOfToken(int index) {
        Objects.requireNonNull(delimiters);
        while (!returnsDelimiters && index < text.length() && isDelimiter(index)) index = after(index);
        return index;
    }

    private int endOfToken(int index) {
        if (isDelimiter(index)) return after(index);
        while (index < text.length() && !isDelimiter(index)) index = after(index);
        return index;
    }
}
