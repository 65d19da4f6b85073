package java.lang.reflect;

import java.util.Objects;

public final class Array {
    private Array() {}

    public static native Object newInstance(Class<?> componentType, int length);
    public static native int getLength(Object array);

    public static Object newInstance(Class<?> componentType, int... dimensions) {
        Objects.requireNonNull(componentType);
        if (dimensions.length == 0) throw new IllegalArgumentException("Empty dimensions array.");
        for (int length : dimensions) {
            if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
        }
        Class<?> element = componentType;
        for (int i = 1; i < dimensions.length; i++) element = newInstance(element, 0).getClass();
        return nested(element, dimensions, 0);
    }

    private static Object nested(Class<?> element, int[] dimensions, int level) {
        Object array = newInstance(element, dimensions[level]);
        for (int i = 0; level + 1 < dimensions.length && i < dimensions[level]; i++) {
            ((Object[]) array)[i] = nested(element.getComponentType(), dimensions, level + 1);
        }
        return array;
    }

    public static Object get(Object array, int index) {
        if (array instanceof Object[] a) return a[index];
        if (array instanceof int[] a) return a[index];
        if (array instanceof long[] a) return a[index];
        if (array instanceof byte[] a) return a[index];
        if (array instanceof char[] a) return a[index];
        if (array instanceof short[] a) return a[index];
        if (array instanceof float[] a) return a[index];
        if (array instanceof double[] a) return a[index];
        if (array instanceof boolean[] a) return a[index];
        throw new IllegalArgumentException(array.getClass() + " is not an array");
    }
}
