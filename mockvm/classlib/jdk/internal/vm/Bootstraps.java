package jdk.internal.vm;

import java.lang.constant.ClassDesc;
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

    public static int switchIndex(Object target, int restart, Object[] labels) {
        Object constant = target;
        if (target instanceof Character c) constant = Integer.valueOf(c.charValue());
        if (target instanceof Number n) constant = Integer.valueOf(n.intValue());
        return firstMatch(target, constant, restart, labels);
    }

    public static int enumSwitchIndex(Object target, int restart, Object[] labels) {
        return firstMatch(target, target instanceof Enum<?> e ? e.name() : null, restart, labels);
    }

    /** The constant stands for the target against String and Integer labels. */
    private static int firstMatch(Object target, Object constant, int restart, Object[] labels) {
        if (target == null) return -1;
        for (int i = restart; i < labels.length; i++) {
            if (matches(labels[i], target, constant)) return i;
        }
        return labels.length;
    }

    private static boolean matches(Object label, Object target, Object constant) {
        if (label instanceof Class<?> type) return type.isInstance(target);
        if (!(label instanceof Enum.EnumDesc<?> wanted)) return label.equals(constant);
        return target instanceof Enum<?> e && e.name().equals(wanted.constantName())
                && ClassDesc.of(e.getDeclaringClass().getName()).descriptorString()
                        .equals(wanted.constantType().descriptorString());
    }
}
