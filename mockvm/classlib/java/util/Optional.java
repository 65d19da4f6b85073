package java.util;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

public final class Optional<T> {
    private final T value;

    private Optional(T value) { this.value = value; }

    public static <T> Optional<T> empty() { return new Optional<>(null); }
    public static <T> Optional<T> of(T value) { return new Optional<>(Objects.requireNonNull(value)); }
    public static <T> Optional<T> ofNullable(T value) { return new Optional<>(value); }

    public boolean isPresent() { return value != null; }
    public boolean isEmpty() { return value == null; }
    public T get() { return orElseThrow(); }
    public T orElse(T fallback) { return isPresent() ? value : fallback; }
    public T orElseGet(Supplier<? extends T> fallback) { return isPresent() ? value : fallback.get(); }

    public Optional<T> filter(Predicate<? super T> wanted) {
        Objects.requireNonNull(wanted);
        return isEmpty() || wanted.test(value) ? this : empty();
    }
    public <U> Optional<U> map(Function<? super T, ? extends U> function) {
        Objects.requireNonNull(function);
        return ofNullable(isEmpty() ? null : function.apply(value));
    }
    public boolean equals(Object other) { return other instanceof Optional<?> o && Objects.equals(value, o.value); }
    public int hashCode() { return Objects.hashCode(value); }
    public String toString() { return isPresent() ? "Optional[" + value + "]" : "Optional.empty"; }

    public void ifPresent(Consumer<? super T> action) {
        if (isPresent()) action.accept(value);
    }

    public T orElseThrow() {
        if (isEmpty()) throw new NoSuchElementException("No value present");
        return value;
    }

    public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        if (isEmpty()) throw failure.get();
        return value;
    }

    public void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
        if (isPresent()) action.accept(value);
        else otherwise.run();
    }

    @SuppressWarnings("unchecked")
    public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> function) {
        Objects.requireNonNull(function);
        return isEmpty() ? empty() : (Optional<U>) Objects.requireNonNull(function.apply(value));
    }
}
