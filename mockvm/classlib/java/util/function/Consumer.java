package java.util.function;

import java.util.Objects;

public interface Consumer<T> {
    void accept(T value);

    default Consumer<T> andThen(Consumer<? super T> next) {
        Objects.requireNonNull(next);
        return new Consumer<T>() {
            public void accept(T value) {
                Consumer.this.accept(value);
                next.accept(value);
            }
        };
    }
}
