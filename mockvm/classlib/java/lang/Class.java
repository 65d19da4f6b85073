package java.lang;

import java.io.InputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Objects;
import jdk.internal.loader.AppClassLoader;
import jdk.internal.vm.VM;

/** The VM makes these objects, and no constructor runs. */
@SuppressWarnings("serial")
public final class Class<T> implements Serializable {
    private static final int SYNTHETIC = 0x1000;
    private static final int ANNOTATION = 0x2000;
    private static final int ENUM = 0x4000;

    private ClassLoader classLoader;
    private Class<?> componentType;
    private ProtectionDomain protectionDomain;
    /** ClassLoader.setSigners writes it. */
    Object[] signers;

    private static final class Lazy {
        /** Of every class that was defined without one. */
        static final ProtectionDomain DOMAIN = new ProtectionDomain(null, null);
    }

    private Class() {}

    public native String getName();
    public native Class<? super T> getSuperclass();
    public native Class<?>[] getInterfaces();
    public native int getModifiers();
    public native boolean isInterface();
    public native boolean isPrimitive();
    public native boolean isHidden();
    public native boolean isInstance(Object object);
    public native boolean isAssignableFrom(Class<?> other);
    public native boolean desiredAssertionStatus();
    public native Class<?> getDeclaringClass();
    public native Class<?>[] getDeclaredClasses();
    // What the attributes of the class file say: null or empty if it lacks them.
    private native Class<?> enclosingClass();
    private native Object enclosingExecutable();
    private native Class<?> nestHost();
    private native Class<?>[] nestMembers();
    private native Class<?>[] permittedSubclasses();
    /** Null for a top-level class, empty for an anonymous one. */
    native String innerName();
    /** Fresh objects of the kind Field, Method or Constructor, for the members with all of the modifiers. */
    native Object[] declaredMembers(Class<?> kind, int modifiers);
    static native <T> Class<T> getPrimitiveClass(String name);
    static native Class<?> forName0(String name, boolean initialize, ClassLoader loader)
            throws ClassNotFoundException;

    public static Class<?> forName(String name) throws ClassNotFoundException {
        Class<?> caller = VM.callerClass();
        return forName(name, true, caller == null ? ClassLoader.getSystemClassLoader() : caller.classLoader);
    }

    public static Class<?> forName(String name, boolean initialize, ClassLoader loader)
            throws ClassNotFoundException {
        return forName0(Objects.requireNonNull(name), initialize, loader);
    }

    public ClassLoader getClassLoader() { return classLoader; }
    public ProtectionDomain getProtectionDomain() { return protectionDomain != null ? protectionDomain : Lazy.DOMAIN; }
    public Object[] getSigners() { return signers == null ? null : signers.clone(); }
    public Class<?> getComponentType() { return componentType; }
    public Class<?> componentType() { return componentType; }
    public boolean isArray() { return componentType != null; }
    public boolean isEnum() { return (getModifiers() & ENUM) != 0 && getSuperclass() == Enum.class; }
    public boolean isRecord() { return getSuperclass() == Record.class; }
    public boolean isAnnotation() { return (getModifiers() & ANNOTATION) != 0; }
    public boolean isSynthetic() { return (getModifiers() & SYNTHETIC) != 0; }
    public boolean isAnonymousClass() { return "".equals(innerName()); }
    public boolean isMemberClass() { return getDeclaringClass() != null; }
    public boolean isLocalClass() { return innerName() != null && !isAnonymousClass() && !isMemberClass(); }
    public String getTypeName() { return isArray() ? componentType.getTypeName() + "[]" : getName(); }
    public String toString() { return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName(); }

    public Class<?> arrayType() {
        try {
            return Array.newInstance(this, 0).getClass();
        } catch (IllegalArgumentException e) {
            throw new UnsupportedOperationException(e);
        }
    }

    public Class<?> getEnclosingClass() { return enclosingClass() != null ? enclosingClass() : getDeclaringClass(); }
    public Method getEnclosingMethod() { return enclosingExecutable() instanceof Method method ? method : null; }
    public Constructor<?> getEnclosingConstructor() { return enclosingExecutable() instanceof Constructor<?> c ? c : null; }
    public Class<?> getNestHost() { return nestHost() != null ? nestHost() : this; }
    public boolean isSealed() { return permittedSubclasses().length > 0; }
    public Class<?>[] getPermittedSubclasses() { return isSealed() ? permittedSubclasses() : null; }

    public Class<?>[] getNestMembers() {
        Class<?>[] members = getNestHost().nestMembers();
        Class<?>[] all = new Class<?>[1 + members.length];
        all[0] = getNestHost();
        System.arraycopy(members, 0, all, 1, members.length);
        return all;
    }

    public Module getModule() {
        return classLoader == null ? Module.ofBootPackage(getPackageName()) : classLoader.getUnnamedModule();
    }

    public String getSimpleName() {
        if (isArray()) return componentType.getSimpleName() + "[]";
        String inner = innerName();
        return inner != null ? inner : getName().substring(getName().lastIndexOf('.') + 1);
    }

    public String getCanonicalName() {
        if (!isArray() && innerName() == null) return isHidden() ? null : getName();
        Class<?> base = isArray() ? componentType : getDeclaringClass();
        String prefix = base == null ? null : base.getCanonicalName();
        return prefix == null ? null : prefix + (isArray() ? "[]" : "." + innerName());
    }

    public String getPackageName() {
        if (isArray()) return componentType.getPackageName();
        if (isPrimitive()) return "java.lang";
        return getName().substring(0, Math.max(0, getName().lastIndexOf('.')));
    }

    public InputStream getResourceAsStream(String name) {
        String folder = getPackageName().isEmpty() ? "" : getPackageName().replace('.', '/') + "/";
        ClassLoader loader = classLoader == null ? AppClassLoader.INSTANCE : classLoader;
        String path = name.startsWith("/") ? name.substring(1) : folder + name;
        return getModule().isNamed() ? AppClassLoader.bootResource(path) : loader.getResourceAsStream(path);
    }

    @SuppressWarnings("unchecked")
    public T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
    }

    @SuppressWarnings("unchecked")
    public <U> Class<? extends U> asSubclass(Class<U> parent) {
        if (!parent.isAssignableFrom(this)) throw new ClassCastException(toString());
        return (Class<? extends U>) this;
    }

    @SuppressWarnings("unchecked")
    public T[] getEnumConstants() {
        if (!isEnum()) return null;
        try {
            return (T[]) getDeclaredMethod("values").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new InternalError(e);
        }
    }

    public Field[] getDeclaredFields() { return Members.declared(this, new Field[0]); }
    public Method[] getDeclaredMethods() { return Members.declared(this, new Method[0]); }
    public Constructor<?>[] getDeclaredConstructors() { return Members.declared(this, new Constructor<?>[0]); }
    public Field[] getFields() { return Members.visible(this, new Field[0]); }
    public Method[] getMethods() { return Members.visible(this, new Method[0]); }
    public Constructor<?>[] getConstructors() { return Members.visible(this, new Constructor<?>[0]); }

    public Field getField(String name) throws NoSuchFieldException { return Members.field(getFields(), name); }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
        return Members.field(getDeclaredFields(), name);
    }

    public Method getMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return Members.executable(this, getMethods(), name, parameters);
    }

    public Method getDeclaredMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return Members.executable(this, getDeclaredMethods(), name, parameters);
    }

    @SuppressWarnings("unchecked")
    public Constructor<T> getConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) Members.executable(this, getConstructors(), "<init>", parameters);
    }

    @SuppressWarnings("unchecked")
    public Constructor<T> getDeclaredConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) Members.executable(this, getDeclaredConstructors(), "<init>", parameters);
    }

    public T newInstance() throws InstantiationException, IllegalAccessException {
        try {
            return getDeclaredConstructor().newInstance();
        } catch (NoSuchMethodException e) {
            throw new InstantiationException(getName());
        } catch (InvocationTargetException e) {
            throw Class.<RuntimeException>unchecked(e.getCause());
        }
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> X unchecked(Throwable thrown) throws X { throw (X) thrown; }
}
