package jdk.internal.util;

import java.util.Set;

public class ReadOnlySet<E> extends ReadOnlyCollection<E> implements Set<E> {
    public ReadOnlySet(Set<E> content) { super(content); }

    public boolean equals(Object other) { return other == this || content.equals(other); }
    public int hashCode() { return content.hashCode(); }
}
