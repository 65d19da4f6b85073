import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.AccessibleObject;
import java.security.ProtectionDomain;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The members of the library that only a subclass can use or override. */
@SuppressWarnings({"serial", "deprecation", "removal"})
public class Subclassing {
    public static class Defined {
        public static Class<?> findItself() throws ClassNotFoundException { return Class.forName("Subclassing$Defined"); }
    }

    enum Single {
        ONE;

        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    public static void main(String[] args) throws Throwable {
        streams();
        throwables();
        lists();
        new Loader().show();
        threads();
        Show.thrown("an enum's clone", Single.ONE::copy);
        Show.line("accessible at first", new AccessibleObject() {}.isAccessible());
        Show.thrown("Object's finalize", new Subclassing()::finalize);
    }

    static void streams() throws IOException {
        new ByteArrayInputStream(new byte[] {1, 2, 3}) {{
            pos = 1;
            buf[1] = 9;
            Show.line("input's fields", read(), pos);
        }};
        new ByteArrayOutputStream(4) {{
            write(7);
            Show.line("output's fields", buf[0], buf.length, count);
        }};
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new FilterOutputStream(null) {{ out = bytes; }}.write(new byte[] {65, 66});
        StringWriter text = new StringWriter();
        new PrintWriter(new StringWriter()) {{ out = text; }}.print(12);
        Reader reader = new Reader() {
            public int read(char[] into, int offset, int length) {
                into[offset] = 'r';
                return 1;
            }

            public void close() {}
        };
        Show.line("redirected", bytes, text, reader.read());
    }

    static void throwables() {
        Throwable cause = new Error("cause");
        List<Throwable> all = List.of(new Error("a", cause, false, false) {}, new Exception("b", null, true, false) {},
                new RuntimeException(null, cause, false, true) {}, new VirtualMachineError() {}, new VirtualMachineError("c") {},
                new VirtualMachineError("d", cause) {}, new VirtualMachineError(cause) {}, new ExecutionException() {}, new ExecutionException("e") {});
        for (Throwable each : all) {
            each.addSuppressed(cause);
            Show.line("throwable", each.getMessage(), each.getCause(), each.getSuppressed().length, each.getStackTrace().length > 0);
            Show.thrown("a later cause", () -> each.initCause(cause));
        }
    }

    static void lists() {
        new ArrayList<>(List.of(1, 2, 3, 4)) {{
            removeRange(1, 3);
            Show.line("ArrayList.removeRange", this);
            Show.thrown("backwards", () -> removeRange(1, 0));
            Show.thrown("past the end", () -> removeRange(1, 3));
        }};
        new Vector<>(List.of(1, 2, 3, 4)) {{
            removeRange(0, 2);
            Show.line("Vector.removeRange", this);
        }};
        new AbstractList<Integer>() {
            public int size() { return 5; }
            public Integer get(int index) { return index; }
            protected void removeRange(int from, int to) { Show.line("asked to remove", from, to); }
        }.subList(1, 4).subList(1, 2).clear();
    }

    static class Loader extends ClassLoader {
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals("Subclassing")) Show.line("asked for", name, resolve);
            return super.loadClass(name, resolve);
        }

        void show() throws IOException, ReflectiveOperationException {
            Show.line("default parent", getParent() == getSystemClassLoader(), getParent().getParent().getName(), getClassLoadingLock("a") == this);
            Show.line("found", loadClass("Subclassing") == findSystemClass("Subclassing"));
            byte[] bytes = getResourceAsStream("Subclassing$Defined.class").readAllBytes();
            ProtectionDomain domain = new ProtectionDomain(null, null);
            Show.thrown("a name with a slash", () -> defineClass("a/b", bytes, 0, bytes.length, domain));
            Show.thrown("another name", () -> defineClass("Other", bytes, 0, bytes.length, domain));
            Show.thrown("a name in java", () -> defineClass("java.lang.Other", bytes, 0, bytes.length, domain));
            Show.thrown("a negative length", () -> defineClass(null, bytes, 0, -1, domain));
            Show.thrown("a range past the end", () -> defineClass(null, bytes, 1, bytes.length, domain));
            Show.thrown("no bytes", () -> defineClass(null, null, 0, 1, domain));
            Class<?> defined = defineClass(null, bytes, 0, bytes.length, domain);
            resolveClass(defined);
            setSigners(defined, new Object[] {"signer"});
            Show.line("defined", defined.getProtectionDomain() == domain, Arrays.toString(defined.getSigners()));
            Show.line("forName asks the caller's loader", defined.getMethod("findItself").invoke(null) == defined);
            Show.thrown("resolving null", () -> resolveClass(null));
            Show.thrown("an empty name", () -> new ClassLoader("", null) {});
        }
    }

    static void threads() throws InterruptedException {
        InheritableThreadLocal<Integer> depth = new InheritableThreadLocal<>() {
            protected Integer childValue(Integer parent) { return parent + 1; }
        };
        depth.set(1);
        Thread.ofVirtual().start(() -> Show.line("a child's value", depth.get())).join();
        for (boolean cancels : new boolean[] {false, true}) {
            FutureTask<Integer> task = new FutureTask<>(() -> 1) {
                protected void done() { Show.line("done", isDone(), isCancelled()); }
            };
            if (cancels) task.cancel(false);
            task.run();
            task.run();
        }
        ReentrantReadWriteLock whole = new ReentrantReadWriteLock();
        new ReentrantReadWriteLock.WriteLock(whole) {}.lock();
        new ReentrantReadWriteLock.ReadLock(whole) {}.lock();
        whole.readLock().lockInterruptibly();
        whole.writeLock().lockInterruptibly();
        Show.line("halves of a program's own", whole.isWriteLocked(), whole.getReadLockCount());
    }
}
