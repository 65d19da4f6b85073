package java.util;

public interface Set<E> extends Collection<E> {
    static <E> Set<E> copyOf(Collection<? extends E> elements) { return Immutable.set(new LinkedHashSet<E>(elements).toArray()); }
    static <E> Set<E> of() { return Immutable.set(); }
    static <E> Set<E> of(E a) { return Immutable.set(a); }
    static <E> Set<E> of(E a, E b) { return Immutable.set(a, b); }
    static <E> Set<E> of(E a, E b, E c) { return Immutable.set(a, b, c); }
    static <E> Set<E> of(E a, E b, E c, E d) { return Immutable.set(a, b, c, d); }
    static <E> Set<E> of(E a, E b, E c, E d, E e) { return Immutable.set(a, b, c, d, e); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f) { return Immutable.set(a, b, c, d, e, f); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g) { return Immutable.set(a, b, c, d, e, f, g); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return Immutable.set(a, b, c, d, e, f, g, h); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) { return Immutable.set(a, b, c, d, e, f, g, h, i); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) { return Immutable.set(a, b, c, d, e, f, g, h, i, j); }

    @SafeVarargs
    @SuppressWarnings("varargs")
    static <E> Set<E> of(E... elements) { return Immutable.set((Object[]) elements); }
}
