package java.lang.reflect;

public final class Array {
    private Array() {}

    public static native Object newInstance(Class<?> componentType, int length);
    public static native int getLength(Object array);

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
