package java.lang.invoke;

import java.util.Objects;
import jdk.internal.vm.VM;

/** Only what defines hidden classes. The mock has no method handles. */
public final class MethodHandles {
    private MethodHandles() {}


    private static native Class<?> defineHidden(Class<?> neighbour, byte[] bytes, boolean strong, boolean initialize);

    public static Lookup lookup() { return new Lookup(Objects.requireNonNullElse(VM.callerClass(), Object.class)); }

    public static final class Lookup {
        /** The VM makes no access checks, so NESTMATE changes nothing. */
        public enum ClassOption { NESTMATE, STRONG }

        private final Class<?> lookupClass;

        private Lookup(Class<?> lookupClass) { this.lookupClass = lookupClass; }

        public Class<?> lookupClass() { return lookupClass; }
        public String toString() { return lookupClass.getName(); }

        public Lookup defineHiddenClass(byte[] bytes, boolean initialize, ClassOption... options)
                throws IllegalAccessException {
            boolean strong = false;
            for (ClassOption option : options) strong |= Objects.requireNonNull(option) == ClassOption.STRONG;
            return new Lookup(defineHidden(lookupClass, bytes, strong, initialize));
        }
    }
}
