package java.lang.reflect;

/** The VM makes these objects, and no constructor runs. */
public final class Field extends AccessibleObject implements Member {
    private Class<?> clazz;
    private int slot;
    private String name;
    private int modifiers;
    private Class<?> type;

    private Field() {}

    public native Object get(Object holder) throws IllegalAccessException;
    public native void set(Object holder, Object value) throws IllegalAccessException;

    public Class<?> getType() { return type; }
    public Class<?> getDeclaringClass() { return clazz; }
    public String getName() { return name; }
    public int getModifiers() { return modifiers; }
    public boolean isSynthetic() { return (modifiers & Modifier.SYNTHETIC) != 0; }
    public boolean equals(Object other) { return other instanceof Field f && clazz == f.clazz && slot == f.slot; }
    public int hashCode() { return clazz.getName().hashCode() ^ name.hashCode(); }

    public String toString() {
        return modifierPrefix(modifiers) + type.getTypeName() + " " + clazz.getName() + "." + name;
    }

    public boolean getBoolean(Object holder) throws IllegalAccessException {
        Object value = get(holder);
        if (type != boolean.class) throw new IllegalArgumentException(this + " is not a boolean");
        return (Boolean) value;
    }

    public int getInt(Object holder) throws IllegalAccessException { return widen(holder, int.class).intValue(); }
    public long getLong(Object holder) throws IllegalAccessException { return widen(holder, long.class).longValue(); }
    public void setBoolean(Object holder, boolean value) throws IllegalAccessException { setPrimitive(holder, value); }
    public void setInt(Object holder, int value) throws IllegalAccessException { setPrimitive(holder, value); }
    public void setLong(Object holder, long value) throws IllegalAccessException { setPrimitive(holder, value); }

    private Number widen(Object holder, Class<?> target) throws IllegalAccessException {
        Object value = get(holder);
        if (type == char.class) return Integer.valueOf((Character) value);
        if (type == target || type == int.class || type == short.class || type == byte.class) return (Number) value;
        throw new IllegalArgumentException(this + " does not widen to " + target);
    }

    private void setPrimitive(Object holder, Object value) throws IllegalAccessException {
        if (type.isPrimitive()) {
            set(holder, value);
            return;
        }
        // Reading makes the checks of access and of the holder, which come first.
        get(holder);
        throw new IllegalArgumentException(this + " is not of a primitive type");
    }
}
