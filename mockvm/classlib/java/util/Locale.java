package java.util;

import java.io.Serializable;

/** Only locales that format and change case alike. */
@SuppressWarnings("serial")
public final class Locale implements Cloneable, Serializable {
    public static final Locale ROOT = new Locale("");
    public static final Locale ENGLISH = new Locale("en");
    public static final Locale US = new Locale("en_US");

    private final String name;

    private Locale(String name) { this.name = name; }

    public static Locale getDefault() { return US; }
    public Object clone() { return new Locale(name); }
    public boolean equals(Object other) { return other instanceof Locale locale && name.equals(locale.name); }
    public int hashCode() { return name.hashCode(); }
    public String toString() { return name; }
}
