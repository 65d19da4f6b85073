package damage;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Confusion FIRST COUNT: for each seed, calls the class library as native code and unverified
 * bytecode can: with arguments of the wrong class, on objects that no constructor has
 * seen, and with constructors run twice.
 */
public class Confusion extends ClassLoader {
    // The classes whose fields or methods the VM's own code knows.
    private static final Class<?>[] CLASSES = {
        Object.class, String.class, Class.class, ClassLoader.class, Module.class, System.class, Integer.class,
        Thread.class, ThreadGroup.class, Throwable.class, StackTraceElement.class, Array.class, Field.class,
        Method.class, Constructor.class, WeakReference.class, ByteBuffer.class,
        AtomicReference.class, LockSupport.class, Thread.ofVirtual().getClass().getSuperclass(),
        Thread.ofVirtual().unstarted(Confusion::nothing).getClass()};
    // These end the run, reach outside it, or take the test's own output away.
    private static final List<String> AVOIDED = List.of("exit", "load", "loadLibrary", "setErr", "setOut", "getenv");
    private static final long[] NUMBERS = {0, 0, 0, 1, 1, 2, 3, 8, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE};
    private static final int CALLS = 200;
    private static final List<Executable> MEMBERS = new ArrayList<>();

    private final List<Object> objects = new ArrayList<>();
    private final Random random;
    private int field;

    static native Object allocate(Class<?> type) throws InstantiationException;

    static native Object call(Executable member, Object receiver, byte[] kinds, Object[] references, long[] numbers);

    static void nothing() {}

    Confusion(int seed) throws ReflectiveOperationException {
        random = new Random(new Random(seed).nextLong());
        Runnable nothing = Confusion::nothing;
        objects.addAll(List.of("", "field", "java.lang.String", 1, 2L, new byte[8], new char[2], new long[4],
            new Object[2], new String[] {"a"}, new Class<?>[] {int.class}, new Error("e"), nothing, this, int.class,
            void.class, int[].class, Confusion.class, new Thread(nothing), Thread.ofVirtual().unstarted(nothing),
            Confusion.class.getDeclaredField("field"), Confusion.class.getDeclaredMethod("nothing"),
            Error.class.getConstructor(String.class), ByteBuffer.allocateDirect(4), allocate(Confusion.class)));
        for (Class<?> type : CLASSES) {
            if (!Modifier.isAbstract(type.getModifiers()) && type != Class.class) objects.add(allocate(type));
        }
    }

    private Object instanceOf(Class<?> type) {
        int count = objects.size(), start = random.nextInt(count);
        for (int i = 0; i < count; i++) {
            Object object = objects.get((start + i) % count);
            if (type.isInstance(object)) return object;
        }
        return null;
    }

    private void callOne() {
        Executable member = MEMBERS.get(random.nextInt(MEMBERS.size()));
        boolean isStatic = Modifier.isStatic(member.getModifiers());
        Object receiver = isStatic ? null : instanceOf(member.getDeclaringClass());
        if (!isStatic && receiver == null) return;
        Class<?>[] types = member.getParameterTypes();
        byte[] kinds = new byte[types.length];
        Object[] references = new Object[types.length];
        long[] numbers = new long[types.length];
        for (int i = 0; i < types.length; i++) {
            kinds[i] = (byte) (types[i].isPrimitive() ? 'J' : 'L');
            numbers[i] = NUMBERS[random.nextInt(NUMBERS.length)];
            if (random.nextInt(8) > 0) references[i] = instanceOf(random.nextInt(3) > 0 ? types[i] : Object.class);
        }
        // So that a call that blocks comes back.
        Thread self = Thread.currentThread();
        self.interrupt();
        try {
            Object result = call(member, receiver, kinds, references, numbers);
            if (result != null && result != self && result != self.getThreadGroup()) objects.add(result);
        } catch (Throwable refusal) {
            // Any exception will do: only a signal is wrong.
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.loadLibrary("confusion");
        for (Class<?> type : CLASSES) {
            List<Executable> members = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
            // A string's would change this program's own constants.
            if (type != String.class) members.addAll(Arrays.asList(type.getDeclaredConstructors()));
            for (Executable member : members) {
                boolean visible = (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
                if (visible && !AVOIDED.contains(member.getName())) MEMBERS.add(member);
            }
        }
        int first = Integer.parseInt(args[0]);
        for (int seed = first; seed < first + Integer.parseInt(args[1]); seed++) {
            Confusion confusion = new Confusion(seed);
            for (int i = 0; i < CALLS; i++) confusion.callOne();
            System.gc();
            System.err.println("\noutcome ran");
        }
        Runtime.getRuntime().halt(0);
    }
}
