package comparison;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractQueue;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/** A program's own subclasses: the least that each abstract class needs, and the hooks that others call. */
@SuppressWarnings("serial")
public final class Subclasses {
    private Subclasses() {}

    public static AbstractCollection<Object> collection(Object[] elements) {
        List<Object> content = Samples.list(elements);
        return new AbstractCollection<>() {
            public int size() { return content.size(); }
            public Iterator<Object> iterator() { return content.iterator(); }
        };
    }

    public static AbstractSet<Object> set(Object[] elements) {
        Set<Object> content = Samples.set(elements);
        return new AbstractSet<>() {
            public int size() { return content.size(); }
            public boolean add(Object element) { return content.add(element); }
            public Iterator<Object> iterator() { return content.iterator(); }
        };
    }

    public static AbstractList<Object> readOnlyList(Object[] elements) {
        Objects.requireNonNull(elements);
        return new AbstractList<>() {
            public int size() { return elements.length; }
            public Object get(int index) { return elements[index]; }
        };
    }

    public static AbstractList<Object> list(Object[] elements) {
        List<Object> content = Samples.list(elements);
        return new AbstractList<>() {
            public int size() { return content.size(); }
            public Object get(int index) { return content.get(index); }
            public Object set(int index, Object element) { return content.set(index, element); }

            public void add(int index, Object element) {
                content.add(index, element);
                modCount++;
            }

            public Object remove(int index) {
                Object removed = content.remove(index);
                modCount++;
                return removed;
            }
        };
    }

    public static AbstractQueue<Object> queue(int capacity) {
        Queue<Object> content = new LinkedList<>();
        return new AbstractQueue<>() {
            public int size() { return content.size(); }
            public Iterator<Object> iterator() { return content.iterator(); }
            public boolean offer(Object element) { return size() < capacity && content.offer(Objects.requireNonNull(element)); }
            public Object poll() { return content.poll(); }
            public Object peek() { return content.peek(); }
        };
    }

    public static AbstractMap<Object, Object> map(Object[] keys, Object[] values) {
        Map<Object, Object> content = Samples.map(keys, values);
        return new AbstractMap<>() {
            public Set<Entry<Object, Object>> entrySet() { return content.entrySet(); }
            public Object put(Object key, Object value) { return content.put(key, value); }
        };
    }

    public static LinkedHashMap<Object, Object> cache(int capacity, boolean byAccess) {
        return new LinkedHashMap<>(16, 0.75f, byAccess) {
            protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
                Callbacks.log("removeEldestEntry", eldest);
                return size() > capacity;
            }
        };
    }

    public static ThreadLocal<Object> threadLocal(Object initial) {
        return new ThreadLocal<>() {
            protected Object initialValue() {
                Callbacks.log("initialValue", initial);
                return initial;
            }
        };
    }

    public static Random random(int seed) {
        return new Random(seed) {
            protected int next(int bits) {
                Callbacks.log("next", bits);
                return super.next(bits);
            }
        };
    }

    public static Throwable throwable(String message, boolean suppresses) {
        class Quiet extends Throwable {
            Quiet() { super(message, null, suppresses, false); }
            public String getLocalizedMessage() { return "localized " + getMessage(); }
        }
        return new Quiet();
    }

    public static ClassLoader loader(boolean hasParent) {
        return new ClassLoader("own", hasParent ? Samples.loader() : null) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                Callbacks.log("findClass", name);
                return super.findClass(name);
            }
        };
    }

    public static Number number(double value) {
        return new Number() {
            public int intValue() { return (int) value; }
            public long longValue() { return (long) value; }
            public float floatValue() { return (float) value; }
            public double doubleValue() { return value; }
            public String toString() { return "a number"; }
        };
    }

    public static CharSequence text(String content) {
        Objects.requireNonNull(content);
        return new CharSequence() {
            public int length() { return content.length(); }
            public char charAt(int index) { return content.charAt(index); }
            public CharSequence subSequence(int start, int end) { return content.subSequence(start, end); }
            public String toString() { return content; }
        };
    }

    public static Iterator<Object> iterator(Object[] elements) {
        Iterator<Object> content = Samples.list(elements).iterator();
        return new Iterator<>() {
            public boolean hasNext() { return content.hasNext(); }
            public Object next() { return content.next(); }
        };
    }

    /** Gives that many bytes, and then ends or fails. */
    public static InputStream input(int length, boolean fails) {
        return new InputStream() {
            int position;

            public int read() throws IOException {
                if (position >= length && fails) throw new IOException();
                return position < length ? position++ : -1;
            }
        };
    }

    /** Records what reaches it, or fails if the variant is negative. */
    public static OutputStream output(int variant) {
        class Sink extends OutputStream implements Description.Witness {
            final StringBuilder received = new StringBuilder();

            public void write(int b) throws IOException { record(received, variant, String.valueOf((char) (b & 0xff))); }
            public void close() throws IOException { record(received, variant, "<closed>"); }
            public String testimony() { return received.toString(); }
        }
        return new Sink();
    }

    public static Writer writer(int variant) {
        class Sink extends Writer implements Description.Witness {
            final StringBuilder received = new StringBuilder();

            public void write(char[] chars, int offset, int length) throws IOException { record(received, variant, new String(chars, offset, length)); }
            public void flush() {}
            public void close() throws IOException { record(received, variant, "<closed>"); }
            public String testimony() { return received.toString(); }
        }
        return new Sink();
    }

    private static void record(StringBuilder received, int variant, String text) throws IOException {
        if (variant < 0 && !text.isEmpty()) throw new IOException();
        received.append(text);
    }
}
