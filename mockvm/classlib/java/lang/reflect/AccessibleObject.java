package java.lang.reflect;

import jdk.internal.vm.Lacking;
import jdk.internal.vm.VM;

public abstract class AccessibleObject {
    /** The VM knows this field by name. */
    private boolean override;

    protected AccessibleObject() {}

    public void setAccessible(boolean flag) { override = flag && mayOverride(); }
    public boolean isAccessible() { return override; }

    public final boolean trySetAccessible() { return override = mayOverride(); }

    /** A JDK's answer for the rest of java.base depends on --add-opens, which the mock ignores. */
    private boolean mayOverride() {
        Class<?> caller = VM.callerClass();
        if (!(this instanceof Member member) || caller == null) return true;
        Class<?> owner = member.getDeclaringClass();
        boolean isPublic = Modifier.isPublic(member.getModifiers() & owner.getModifiers());
        if (isPublic || owner.getModule().isOpen(owner.getPackageName(), caller.getModule())) return true;
        throw Lacking.feature("reflective access to what is not public in java.base, here " + member);
    }

    static String modifierPrefix(int modifiers) {
        String words = Modifier.toString(modifiers);
        return words.isEmpty() ? words : words + " ";
    }
}
