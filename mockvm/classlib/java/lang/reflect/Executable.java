package java.lang.reflect;

import java.util.StringJoiner;

public abstract class Executable extends AccessibleObject implements Member {
    Executable() {}

    public abstract Class<?>[] getParameterTypes();
    public native Class<?>[] getExceptionTypes();

    public int getParameterCount() { return getParameterTypes().length; }
    public boolean isVarArgs() { return (getModifiers() & Modifier.VARARGS) != 0; }
    public boolean isSynthetic() { return (getModifiers() & Modifier.SYNTHETIC) != 0; }

    final String describe(String head) {
        int modifiers = getModifiers() & ~(Modifier.BRIDGE | Modifier.VARARGS);
        if (this instanceof Method method && method.isDefault()) head = "default " + head;
        StringJoiner text = new StringJoiner(",", modifierPrefix(modifiers) + head + "(", ")");
        for (Class<?> type : getParameterTypes()) text.add(type.getTypeName());
        StringJoiner thrown = new StringJoiner(",", " throws ", "");
        for (Class<?> type : getExceptionTypes()) thrown.add(type.getTypeName());
        return getExceptionTypes().length == 0 ? text.toString() : text.toString() + thrown;
    }
}
