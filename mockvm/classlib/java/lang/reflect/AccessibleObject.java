package java.lang.reflect;

/** The VM makes no access checks, so the flag is only remembered. */
public abstract class AccessibleObject {
    private boolean override;

    protected AccessibleObject() {}

    public void setAccessible(boolean flag) { override = flag; }
    public boolean isAccessible() { return override; }

    public final boolean trySetAccessible() {
        override = true;
        return true;
    }

    static String modifierPrefix(int modifiers) {
        String words = Modifier.toString(modifiers);
        return words.isEmpty() ? words : words + " ";
    }
}
