package java.util;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A map that notices when a program's function changes it from within one of its methods. */
abstract class FailFastMap<K, V> extends AbstractMap<K, V> {
    /** The count of structural changes. */
    abstract int version();

    final void checkUnchanged(int expectedVersion) {
        if (version() != expectedVersion) throw new ConcurrentModificationException();
    }

    /** Unlike get, it does not count as an access. */
    final V peek(Object key) {
        Entry<K, V> entry = findEntry(key);
        return entry == null ? null : entry.getValue();
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        if (peek(key) != null) return get(key);
        int expectedVersion = version();
        V value = function.apply(key);
        checkUnchanged(expectedVersion);
        if (value != null) put(key, value);
        return value;
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        return peek(key) == null ? null : compute(key, function);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return store(version(), key, function.apply(key, peek(key)));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Objects.requireNonNull(value);
        V old = peek(key);
        return store(version(), key, old == null ? value : function.apply(old, value));
    }

    /** Stores what a program's function has computed, unless that function has changed the map. */
    private V store(int expectedVersion, K key, V value) {
        checkUnchanged(expectedVersion);
        if (value == null) remove(key);
        else put(key, value);
        return value;
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        int expectedVersion = version();
        super.forEach(action);
        checkUnchanged(expectedVersion);
    }
}
