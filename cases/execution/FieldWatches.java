import static gate.Trace.Event.ACCESS;
import static gate.Trace.Event.MODIFICATION;

import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Trace;

public class FieldWatches {
    /** The agent's JNI calls rely on these names. */
    static class Box {
        boolean z; byte b; char c; short s; int i; long j; float f; double d; Object l; int[] array;
        static boolean sz; static byte sb; static char sc; static short ss; static int si;
        static long sj; static float sf; static double sd; static Object sl;
        int unwatched;
        int later;
    }

    static final class SubBox extends Box {}

    static final class Traced {
        static void put(Box box, Object object) {
            box.z = true;
            box.b = -17;
            box.c = '\ufffe';
            box.s = -1234;
            box.i = -123456789;
            box.j = 0x1122334455667788L;
            box.f = -2.5f;
            box.d = 4294967296.25;
            box.l = object;
        }

        static void putStatic(Object object) {
            Box.sz = true;
            Box.sb = -17;
            Box.sc = '\ufffe';
            Box.ss = -1234;
            Box.si = -123456789;
            Box.sj = 0x1122334455667788L;
            Box.sf = -2.5f;
            Box.sd = 4294967296.25;
            Box.sl = object;
        }

        static Object get(Box box) {
            return box.z && box.b + box.c + box.s + box.i + box.j + box.f + box.d != 0 ? box.l : null;
        }

        static Object getStatic() {
            return Box.sz && Box.sb + Box.sc + Box.ss + Box.si + Box.sj + Box.sf + Box.sd != 0 ? Box.sl : null;
        }

        static void putArray(Box box, int[] array) {
            box.array = array;
        }

        static void clearObject(Box box) {
            box.l = null;
        }

        static void copy(Box from, Box to) {
            to.i = from.i;
        }

        static void throughSubclass(SubBox box) {
            box.i = SubBox.si;
        }

        static void bumpUnwatched(Box box) {
            box.unwatched++;
        }

        static void bumpLater(Box box) {
            box.later++;
        }

        static native void jniPut(Box box, Object object);

        static native void jniPutStatic(Class<?> holder, Object object);

        static native void jniGet(Box box);

        static native void jniGetStatic(Class<?> holder);
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            new SubBox().unwatched++;
            for (String type : "z b c s i j f d l".split(" ")) {
                Trace.watch(Box.class, type);
                Trace.watch(Box.class, "s" + type);
            }
            Trace.watch(Box.class, "array");
            Gate.onThread(Kind.PLATFORM, FieldWatches::checkAll);
            Gate.onThread(Kind.VIRTUAL, FieldWatches::checkAll);
            Gate.scope("bad", () -> checkArguments(Box.class));
        });
    }

    private static void checkAll() {
        Box box = new Box();
        Object object = new Named("value");
        writes("instance/FieldModification", () -> Traced.put(box, object));
        Traced.put(box, object); // The reads depend on these values, even if that check was left out.
        reads("instance/FieldAccess", () -> Traced.get(box));
        writes("static/FieldModification", () -> Traced.putStatic(object));
        Traced.putStatic(object);
        reads("static/FieldAccess", Traced::getStatic);
        writes("jni-instance/FieldModification", () -> Traced.jniPut(box, object));
        reads("jni-instance/FieldAccess", () -> Traced.jniGet(box));
        writes("jni-static/FieldModification", () -> Traced.jniPutStatic(Box.class, object));
        reads("jni-static/FieldAccess", () -> Traced.jniGetStatic(Box.class));
        writes("array/FieldModification", () -> Traced.putArray(box, new int[1]));
        writes("null/FieldModification", () -> Traced.clearObject(box));
        both("two-objects/FieldAccess", () -> Traced.copy(box, new SubBox()));
        both("inherited/FieldAccess", () -> Traced.throughSubclass(new SubBox()));
        reads("unwatched/FieldAccess", () -> Traced.bumpUnwatched(box));
        checkTiming(box);
        both("jni-in-callback/FieldAccess", () -> {
            copyAtNextEvent(box);
            Traced.clearObject(box);
        });
        checkRequests(box);
    }

    /** The events come when the field is about to be used, so what a callback stores is read, or lost. */
    private static void checkTiming(Box box) {
        Box copy = new Box();
        Trace.check("before-the-read/FieldAccess", () -> {
            storeAtNextEvent(box, 41);
            Traced.copy(box, copy);
        }, ACCESS);
        Gate.observe("before-the-read/FieldAccess/value", String.valueOf(copy.i));
        box.i = 41;
        Trace.check("before-the-write/FieldModification", () -> {
            storeAtNextEvent(copy, 99);
            Traced.copy(box, copy);
        }, MODIFICATION);
        Gate.observe("before-the-write/FieldModification/value", String.valueOf(copy.i));
    }

    private static void checkRequests(Box box) {
        for (int call = 0; call < Trace.HOT_CALLS; call++) {
            Traced.bumpLater(box);
        }
        for (String function : new String[] {"SetFieldAccessWatch", "SetFieldModificationWatch",
                "ClearFieldAccessWatch", "ClearFieldModificationWatch"}) {
            request(function, "first", Box.class);
            request(function, "again", Box.class);
            box.later = 4;
            Runnable bump = () -> Traced.bumpLater(box);
            switch (function) {
                case "SetFieldAccessWatch":
                    reads(function + "/effect", bump);
                    break;
                case "ClearFieldModificationWatch":
                    writes(function + "/effect", bump);
                    break;
                default:
                    both(function + "/effect", bump);
                    break;
            }
        }
        request("SetFieldAccessWatch", "through-subclass", SubBox.class);
        reads("SetFieldAccessWatch/effect-through-subclass", () -> Traced.bumpLater(box));
        request("ClearFieldAccessWatch", "through-subclass", SubBox.class);
    }

    /** The other event is enabled too where the VM has it, so that a wrong kind of event shows. */
    private static void reads(String id, Runnable body) {
        Trace.needs(id, ACCESS);
        Trace.check(id, body, Trace.available(ACCESS, MODIFICATION));
    }

    private static void writes(String id, Runnable body) {
        Trace.needs(id, MODIFICATION);
        Trace.check(id, body, Trace.available(ACCESS, MODIFICATION));
    }

    private static void both(String id, Runnable body) {
        Trace.check(id, body, ACCESS, MODIFICATION);
    }

    /** Calls one of the four functions for the field later. */
    private static native void request(String function, String id, Class<?> holder);

    private static native void storeAtNextEvent(Box box, int value);

    /** The next callback copies the field s to ss, and back, through JNI. */
    private static native void copyAtNextEvent(Box box);

    private static native void checkArguments(Class<?> holder);
}
