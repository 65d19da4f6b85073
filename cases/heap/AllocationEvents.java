import gate.Gate;
import gate.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.IntSupplier;

/**
 * Each way to make an object, under the two events of allocation. A compiler replaces many of these ways
 * with code of its own, which the mode "compiled" reaches.
 */
public class AllocationEvents {
    /** A VM may turn a constructor that reflection has called more than 15 times into bytecode. */
    private static final int REHEARSALS = 2;
    private static final int ROUNDS = 3;
    private static final int LENGTH = 7;
    private static final int LARGE_LENGTH = 300_000;
    private static final int MAX_PRIMERS = 4000;

    static final class Item implements Cloneable {
        int mark;

        Item copy() throws CloneNotSupportedException {
            return (Item) clone();
        }
    }

    /** A class apart, since a VM may lack method handles. */
    static final class Handles {
        static final MethodHandle NEW_ITEM = findConstructor();

        private static MethodHandle findConstructor() {
            try {
                return MethodHandles.lookup().findConstructor(Item.class, MethodType.methodType(void.class));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        static Item construct() {
            try {
                return (Item) NEW_ITEM.invokeExact();
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }

    interface Way {
        Object make() throws Exception;
    }

    private static final Item ITEM = new Item();
    private static final Item[] ITEMS = new Item[LENGTH];
    private static final short[] SHORTS = new short[LENGTH];
    private static final short[] MANY_SHORTS = new short[LARGE_LENGTH];

    /** Keeps each object from being optimized away. */
    private static volatile Object sink;

    public static void main(String[] args) {
        Gate.run(() -> {
            ITEMS[LENGTH - 1] = ITEM;
            Gate.onThread(Kind.PLATFORM, AllocationEvents::checkEachWay);
            Gate.onThread(Kind.VIRTUAL, AllocationEvents::checkEachWay);
        });
    }

    private static void checkEachWay() throws Exception {
        Constructor<Item> constructor = Item.class.getDeclaredConstructor();
        check("new", () -> new Item());
        check("newarray", () -> new short[LENGTH]);
        check("large-newarray", () -> new short[LARGE_LENGTH]);
        check("anewarray", () -> new Item[LENGTH]);
        check("multianewarray", () -> new Item[LENGTH][0]);
        check("jni-object", () -> newObject(Item.class));
        check("jni-bare-object", () -> allocObject(Item.class));
        check("jni-array", () -> newShortArray(LENGTH));
        check("jni-object-array", () -> newObjectArray(Item.class, LENGTH));
        check("clone-object", () -> ITEM.copy());
        check("clone-array", () -> SHORTS.clone());
        check("clone-large-array", () -> MANY_SHORTS.clone());
        check("clone-object-array", () -> ITEMS.clone());
        check("reflect-object", () -> constructor.newInstance());
        check("reflect-array", () -> Array.newInstance(short.class, LENGTH));
        check("reflect-object-array", () -> Array.newInstance(Item.class, LENGTH));
        check("reflect-dimensions", () -> Array.newInstance(Item.class, LENGTH, 0));
        check("for-one-thread", () -> Array.newInstance(Item.class, LENGTH, 0));
        check("copy-of", () -> Arrays.copyOf(ITEMS, LENGTH));
        check("copy-of-range", () -> Arrays.copyOfRange(ITEMS, 0, LENGTH));
        int captured = ITEM.mark;
        check("lambda", () -> (IntSupplier) () -> captured);
        if (hasMethodHandles()) {
            check("method-handle", () -> Handles.construct());
        } else {
            excuse("method-handle", "needs method handles");
        }
    }

    private static boolean hasMethodHandles() {
        try {
            Class.forName("java.lang.invoke.MethodHandle");
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** The rehearsals link the way, so that its compiled code has no reason to leave to the interpreter. */
    private static void check(String name, Way way) throws Exception {
        for (int i = 0; i < REHEARSALS; i++) {
            sink = way.make();
        }
        Object model = sink;
        for (boolean isSampled : new boolean[] {false, true}) {
            // Whether a lambda is made by a bytecode is up to the class library.
            if ((isSampled || !name.equals("lambda")) && begin(name, isSampled, model)) {
                if (isSampled) {
                    // A sample of a large array does not show that the interval holds for small objects yet.
                    prime(4096);
                    prime(1);
                }
                for (int i = 0; i < ROUNDS; i++) {
                    markOriginals();
                    sink = way.make();
                    made(sink);
                }
                finish(name, name.startsWith("clone"));
            }
        }
    }

    /** The mark is new each time, since a clone that is not yet filled may lie on the remains of an earlier one. */
    private static void markOriginals() {
        short mark = nextMark();
        ITEM.mark = mark;
        SHORTS[LENGTH - 1] = mark;
        MANY_SHORTS[LARGE_LENGTH - 1] = mark;
    }

    /** A new interval may take some allocations to come into force. */
    private static void prime(int length) {
        for (int i = 0; i < MAX_PRIMERS; i++) {
            sink = new byte[length];
            if (takeSampled()) {
                return;
            }
        }
    }

    /** Enables the event, globally unless the way is "for-one-thread". The model is like the objects to come. */
    private static native boolean begin(String way, boolean isSampled, Object model);

    /** Whether there was a sample since the last call. */
    private static native boolean takeSampled();

    /** The mark that the agent looks for in clones from now on. */
    private static native short nextMark();

    /** Lets the agent see whether the last event was for this very object. */
    private static native void made(Object object);

    private static native void finish(String way, boolean isCopy);

    private static native void excuse(String way, String reason);

    private static native Object newObject(Class<?> type);

    private static native Object allocObject(Class<?> type);

    private static native Object newShortArray(int length);

    private static native Object newObjectArray(Class<?> component, int length);
}
