package java.lang.reflect;

/** The VM makes these objects, and no constructor runs. */
public final class Constructor<T> extends Executable {
    private Class<T> clazz;
    private int slot;
    private String name;
    private int modifiers;
    private Class<?>[] parameterTypes;

    private Constructor() {}

    public native T newInstance(Object... arguments)
            throws InstantiationException, IllegalAccessException, InvocationTargetException;

    public Class<T> getDeclaringClass() { return clazz; }
    public String getName() { return clazz.getName(); }
    public int getModifiers() { return modifiers; }
    public Class<?>[] getParameterTypes() { return parameterTypes.clone(); }
    public int hashCode() { return getName().hashCode(); }
    public String toString() { return describe(getName()); }

    public boolean equals(Object other) {
        return other instanceof Constructor<?> c && clazz == c.clazz && slot == c.slot;
    }
}
