package jdk.internal.vm;

import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;

/** What the call sites that the VM generates for records and pattern switches call. */
public final class Bootstraps {
    private Bootstraps() {}

    public static String recordToString(Class<?> type, String names, Object[] values) {
        String[] components = names.split(";");
        StringJoiner text = new StringJoiner(", ", type.getSimpleName() + "[", "]");
        for (int i = 0; i < values.length; i++) text.add(components[i] + "=" + values[i]);
        return text.toString();
    }

    public static int recordHashCode(Object[] values) {
        int hash = 0;
        for (Object value : values) hash = hash * 31 + Objects.hashCode(value);
        return hash;
    }

    public static boolean recordEquals(Object[] a, Object[] b) { return Arrays.equals(a, b); }

    public static boolean hasValue(Object selector, int label) {
        return selector instanceof Number n ? n.intValue() == label : selector instanceof Character c && c == label;
    }

    public static boolean isConstant(Object selector, Class<?> type, String name) {
        return type.isInstance(selector) && ((Enum<?>) selector).name().equals(name);
    }
}
