package java.util;

public final class StringJoiner {
    private final String separator;
    private final String suffix;
    private final StringBuilder text;
    private boolean started;

    public StringJoiner(CharSequence separator) { this(separator, "", ""); }

    public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.suffix = suffix.toString();
        text = new StringBuilder(prefix);
    }

    public StringJoiner add(CharSequence part) {
        if (started) text.append(separator);
        started = true;
        text.append(part);
        return this;
    }

    public String toString() { return text + suffix; }
}
