package comparison;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Writes a value on one line of ASCII, without changing it. What it leaves out, later calls on the value show. */
final class Description {
    private static final int MAX_LENGTH = 300;
    private static final int MAX_ELEMENTS = 60;
    private static final int MAX_DEPTH = 4;

    private Description() {}

    /** An object of a fixture that shows what has been done to it. */
    interface Witness {
        String testimony();
    }

    static boolean canChange(Object value) {
        return !(value == null || value instanceof String || value instanceof Integer || value instanceof Class
                || value instanceof Member);
    }

    static String of(Object value, boolean unordered) { return of(value, unordered, 0); }

    private static String of(Object value, boolean unordered, int depth) {
        if (value == null || value instanceof Integer || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof String text) return quoted(text);
        if (depth > MAX_DEPTH) return "...";
        try {
            return ofObject(value, unordered, depth + 1);
        } catch (RuntimeException thrown) {
            return "unreadable for " + thrown.getClass().getName();
        }
    }

    private static String ofObject(Object value, boolean unordered, int depth) {
        if (value instanceof Collection<?> all) {
            String kind = all instanceof List ? "list" : "collection";
            // The order of a set within a value, such as a group of a collector, is not known here.
            return kind + " of " + all.size() + elements(all, unordered || depth > 1 && all instanceof Set, depth);
        }
        if (value instanceof Map<?, ?> map) return "map of " + map.size() + elements(map.entrySet(), unordered, depth);
        if (value instanceof Map.Entry<?, ?> entry) return of(entry.getKey(), false, depth) + "=" + of(entry.getValue(), false, depth);
        if (value.getClass().isArray()) return ofArray(value, depth);
        if (value instanceof Witness witness) return quoted(witness.testimony());
        if (value instanceof Character c) return "char " + (int) c;
        if (value instanceof Double number) return "double " + Double.doubleToLongBits(number);
        if (value instanceof Float number) return "float " + Float.floatToIntBits(number);
        if (value instanceof Optional<?> optional) return "optional " + of(optional.orElse(null), false, depth);
        if (value instanceof Throwable thrown) return ofThrowable(thrown, depth);
        if (value instanceof Instant instant) return "instant " + Duration.between(Instant.ofEpochMilli(0), instant);
        if (value instanceof Future<?> future) return "future " + future.isDone() + " " + future.isCancelled();
        if (value instanceof Thread thread) return "thread " + quoted(thread.getName()) + thread.getPriority() + thread.isDaemon();
        return hasTellingText(value) && !(value instanceof Comparator) ? quoted(value.toString()) : "object";
    }

    private static boolean hasTellingText(Object value) {
        return value instanceof Number || value instanceof CharSequence || value instanceof Class || value instanceof Member
                || value instanceof Enum || value instanceof Duration || value instanceof StringJoiner || value instanceof File
                || value instanceof Path
                || value instanceof StringWriter || value instanceof ByteArrayOutputStream || value instanceof ThreadGroup
                || value instanceof AtomicBoolean || value instanceof AtomicReference || value instanceof StackTraceElement;
    }

    private static String ofThrowable(Throwable thrown, int depth) {
        return thrown.getClass().getName() + "(" + of(thrown.getMessage(), false) + ", " + of(thrown.getCause(), false, depth)
                + ", " + thrown.getSuppressed().length + " suppressed)";
    }

    private static String ofArray(Object array, int depth) {
        int length = Array.getLength(array);
        StringBuilder text = new StringBuilder(array.getClass().getName()).append(length).append('{');
        for (int i = 0; i < length && i < MAX_ELEMENTS; i++) text.append(of(Array.get(array, i), false, depth)).append(' ');
        return text.append('}').toString();
    }

    private static String elements(Collection<?> all, boolean unordered, int depth) {
        List<String> texts = new ArrayList<>();
        for (Object element : all) {
            if (texts.size() == MAX_ELEMENTS) break;
            texts.add(of(element, false, depth));
        }
        if (unordered) texts.sort(null);
        StringBuilder text = new StringBuilder(" [");
        for (int i = 0; i < texts.size(); i++) text.append(texts.get(i)).append(' ');
        return text.append(']').toString();
    }

    private static String quoted(String text) {
        StringBuilder line = new StringBuilder().append('"');
        for (char c : (text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) : text).toCharArray()) {
            if (c >= ' ' && c <= '~') line.append(c);
            else line.append('\\').append((int) c).append(';');
        }
        if (text.length() > MAX_LENGTH) line.append("... of ").append(text.length());
        return line.append('"').toString();
    }
}
