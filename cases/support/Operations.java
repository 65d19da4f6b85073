package gate;

import java.lang.reflect.Array;

/**
 * The code that raises the event of each {@link Occasion}. Every operation carries a long, a double and an
 * object across its event, and returns them as text. Just before the event it passes the switching point,
 * where a case may switch events. Expected files name bytecode indices of these methods.
 */
final class Operations {
    /** An exception with the three values in it. It has no stack trace, which would take time. */
    static final class Parcel extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final long wide;
        private final double real;
        private final transient Object cargo;

        Parcel(long wide, double real, Object cargo) {
            super(null, null, false, false);
            this.wide = wide;
            this.real = real;
            this.cargo = cargo;
        }

        String open() {
            return show(wide, real, cargo);
        }
    }

    static final class Box {
        static double realField;
        long wideField;
        Object objectField;
    }

    static final class Probe {}

    /** More than the heap of 64 MB that a case with occasions asks for. */
    private static final int TOO_MANY_LONGS = 32 << 20;
    private static final int PROBES = 1024;
    private static final int MAX_SAMPLING_TRIES = 4000;

    static final Object LOCK = new Named("lock");
    static volatile boolean isAboutToLock;
    static volatile Object sink;

    private Operations() {}

    /** Every operation calls this after its event. */
    static String show(long wide, double real, Object cargo) {
        return new StringBuilder(Long.toHexString(wide)).append(' ').append(real).append(' ').append(cargo).toString();
    }

    static String plain(long wide, double real, Object cargo) {
        Occasion.pass();
        return show(wide, real, cargo);
    }

    static String enter(long wide, double real, Object cargo) {
        Occasion.pass();
        return takes(wide, real, cargo);
    }

    static String takes(long wide, double real, Object cargo) {
        return show(wide, real, cargo);
    }

    static String enterSynchronized(long wide, double real, Object cargo) {
        Occasion.pass();
        return takesLocked(wide, real, cargo);
    }

    static synchronized String takesLocked(long wide, double real, Object cargo) {
        return show(wide, real, Thread.holdsLock(Operations.class) ? cargo : "without the lock");
    }

    static String enterNative(long wide, double real, Object cargo) {
        Occasion.pass();
        return nativeTakes(wide, real, cargo);
    }

    static native String nativeTakes(long wide, double real, Object cargo);

    /** Passes the switching point, and calls {@link #takes}. */
    static native String nativeCalls(long wide, double real, Object cargo);

    static String give(long wide, double real, Object cargo) {
        return show(giveLong(wide), giveDouble(real), giveObject(cargo));
    }

    static long giveLong(long wide) {
        Occasion.passIn("giveLong");
        return wide;
    }

    static double giveDouble(double real) {
        Occasion.passIn("giveDouble");
        return real;
    }

    /** Nothing but the result refers to the object, so a collection shows whether the VM keeps that. */
    static Object giveObject(Object cargo) {
        Occasion.passIn("giveObject");
        return new Named(cargo.toString());
    }

    static String giveNatively(long wide, double real, Object cargo) {
        return show(nativeLong(wide), nativeDouble(real), nativeObject(cargo));
    }

    static native long nativeLong(long wide);

    static native double nativeDouble(double real);

    static native Object nativeObject(Object cargo);

    static String unwind(long wide, double real, Object cargo) {
        try {
            return Long.toString(passesOn(new Parcel(wide, real, cargo), wide));
        } catch (Parcel caught) {
            return caught.open();
        }
    }

    /** The operand that waits on its stack is what a careless VM would report as the result. */
    static long passesOn(Parcel parcel, long wide) {
        return wide + fails(parcel);
    }

    static long fails(Parcel parcel) {
        Occasion.pass();
        throw parcel;
    }

    static String unwindNative(long wide, double real, Object cargo) {
        try {
            return Long.toString(nativeFails(new Parcel(wide, real, cargo), wide));
        } catch (Parcel caught) {
            return caught.open();
        }
    }

    /** Throws the parcel, and yet its C function returns the long. */
    static native long nativeFails(Parcel parcel, long wide);

    static String recover(long wide, double real, Object cargo) {
        Parcel parcel = new Parcel(wide, real, cargo);
        try {
            Occasion.pass();
            throw parcel;
        } catch (Parcel caught) {
            return caught.open();
        }
    }

    static String divide(long wide, double real, Object cargo) {
        try {
            Occasion.pass();
            return Long.toString(wide / (long) (1 / real));
        } catch (ArithmeticException caught) {
            return show(wide, real, cargo);
        }
    }

    /** The instruction at 3 is the very next after a native method, and is a call, which any VM steps. */
    static String afterNative(long wide, double real, Object cargo) {
        nativePass();
        Thread.currentThread();
        return show(wide, real, cargo);
    }

    static native void nativePass();

    static String read(long wide, double real, Object cargo) {
        Box box = Occasion.filledBox(real, cargo);
        Occasion.pass();
        return show(wide, Box.realField, box.objectField);
    }

    static String readNatively(long wide, double real, Object cargo) {
        return show(wide, real, nativeReads(Occasion.filledBox(real, cargo)));
    }

    static native Object nativeReads(Box box);

    static String write(long wide, double real, Object cargo) {
        Box box = new Box();
        Occasion.pass();
        box.wideField = wide;
        Box.realField = real;
        box.objectField = cargo;
        return show(box.wideField, Box.realField, box.objectField);
    }

    static String writeNatively(long wide, double real, Object cargo) {
        Box box = new Box();
        nativeWrites(box, wide, real, cargo);
        return show(box.wideField, Box.realField, box.objectField);
    }

    static native void nativeWrites(Box box, long wide, double real, Object cargo);

    static String load(long wide, double real, Object cargo) throws ClassNotFoundException {
        Occasion.pass();
        return show(wide, real, GuestLoader.newGuest().apply(cargo));
    }

    static String bind(long wide, double real, Object cargo) {
        Occasion.pass();
        return show(Unbound.bound(wide), real, cargo);
    }

    static String register(long wide, double real, Object cargo) {
        nativeRegisters(Unbound.class);
        return show(Unbound.bound(wide), real, cargo);
    }

    static native void nativeRegisters(Class<?> unbound);

    static String await(long wide, double real, Object cargo) throws InterruptedException {
        synchronized (LOCK) {
            Occasion.pass();
            LOCK.wait(1);
            return show(wide, real, Thread.holdsLock(LOCK) ? cargo : "without the lock");
        }
    }

    static String contend(long wide, double real, Object cargo) {
        Occasion.pass();
        isAboutToLock = true;
        synchronized (LOCK) {
            return show(wide, real, Thread.holdsLock(LOCK) ? cargo : "without the lock");
        }
    }

    /** This form of newInstance is one that no compiler is known to replace. */
    static String reflect(long wide, double real, Object cargo) {
        Occasion.pass();
        Object made = Array.newInstance(Probe.class, new int[] {PROBES});
        return show(wide, real, ((Probe[]) made).length == PROBES ? cargo : made);
    }

    static String sample(long wide, double real, Object cargo) {
        Occasion.pass();
        Probe[] sampled = Sampler.allocateUntilSampled();
        return show(wide, real, sampled.length == PROBES ? cargo : sampled);
    }

    /** A class apart, since the number of its steps differs from run to run. */
    static final class Sampler {
        /** Even at an interval of 0, a VM may take some allocations to begin sampling. */
        static Probe[] allocateUntilSampled() {
            for (int tries = 0; tries < MAX_SAMPLING_TRIES; tries++) {
                Probe[] made = new Probe[PROBES];
                sink = made;
                if (Occasion.hasCome()) {
                    return made;
                }
            }
            return (Probe[]) sink;
        }
    }

    static String exhaust(long wide, double real, Object cargo) {
        try {
            Occasion.pass();
            sink = new long[TOO_MANY_LONGS];
            return "the heap has room";
        } catch (OutOfMemoryError expected) {
            return show(wide, real, cargo);
        }
    }
}
