package java.lang;

import java.util.Objects;
import java.util.function.Supplier;

public class ThreadLocal<T> {
    /** A link of a thread's chain of values, which only that thread touches. */
    static final class Binding {
        final ThreadLocal<?> key;
        Object value;
        Binding next;

        Binding(ThreadLocal<?> key, Object value, Binding next) {
            this.key = key;
            this.value = value;
            this.next = next;
        }
    }

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        Objects.requireNonNull(supplier);
        return new ThreadLocal<S>() {
            protected S initialValue() { return supplier.get(); }
        };
    }

    protected T initialValue() { return null; }

    @SuppressWarnings("unchecked")
    public T get() {
        Binding binding = find();
        if (binding != null) return (T) binding.value;
        T value = initialValue();
        bind(value);
        return value;
    }

    public void set(T value) { bind(value); }

    public void remove() {
        Thread self = Thread.currentThread();
        if (self.locals != null && self.locals.key == this) self.locals = self.locals.next;
        for (Binding link = self.locals; link != null; link = link.next) {
            if (link.next != null && link.next.key == this) link.next = link.next.next;
        }
    }

    private Binding find() {
        Binding link = Thread.currentThread().locals;
        while (link != null && link.key != this) link = link.next;
        return link;
    }

    private void bind(T value) {
        Binding binding = find();
        if (binding != null) {
            binding.value = value;
        } else {
            Thread self = Thread.currentThread();
            self.locals = new Binding(this, value, self.locals);
        }
    }

    @SuppressWarnings("unchecked")
    static Binding inherit(Binding parent) {
        Binding child = null;
        for (Binding link = parent; link != null; link = link.next) {
            if (link.key instanceof InheritableThreadLocal<?> key) {
                child = new Binding(key, ((InheritableThreadLocal<Object>) key).childValue(link.value), child);
            }
        }
        return child;
    }
}
