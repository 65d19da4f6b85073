package java.nio.charset;

/** One of the three in StandardCharsets. */
public abstract class Charset implements Comparable<Charset> {
    private final String name;

    protected Charset(String name, String[] aliases) { this.name = name; }

    public static Charset defaultCharset() { return StandardCharsets.UTF_8; }

    public final String name() { return name; }
    public final String toString() { return name; }
    public final int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }
    public final int hashCode() { return name.hashCode(); }
    public final boolean equals(Object other) { return other instanceof Charset charset && name.equals(charset.name); }
}
