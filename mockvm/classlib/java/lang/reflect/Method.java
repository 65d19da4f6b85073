package java.lang.reflect;

/** The VM makes these objects, and no constructor runs. */
public final class Method extends Executable {
    private Class<?> clazz;
    private int slot;
    private String name;
    private int modifiers;
    private Class<?>[] parameterTypes;
    private Class<?> returnType;

    private Method() {}

    public native Object invoke(Object receiver, Object... arguments)
            throws IllegalAccessException, InvocationTargetException;

    public Class<?> getReturnType() { return returnType; }
    public Class<?> getDeclaringClass() { return clazz; }
    public String getName() { return name; }
    public int getModifiers() { return modifiers; }
    public Class<?>[] getParameterTypes() { return parameterTypes.clone(); }
    public boolean isBridge() { return (modifiers & Modifier.BRIDGE) != 0; }
    public boolean equals(Object other) { return other instanceof Method m && clazz == m.clazz && slot == m.slot; }
    public int hashCode() { return clazz.getName().hashCode() ^ name.hashCode(); }
    public String toString() { return describe(returnType.getTypeName() + " " + clazz.getName() + "." + name); }

    public boolean isDefault() {
        int kind = modifiers & (Modifier.PUBLIC | Modifier.STATIC | Modifier.ABSTRACT);
        return clazz.isInterface() && kind == Modifier.PUBLIC;
    }
}
