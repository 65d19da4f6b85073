package comparison;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Classes of every kind, and their members, for trials of reflection. */
public final class Specimens {
    private Specimens() {}

    public interface Named {
        int LIMIT = 3;

        default Object name() { return "named"; }
        static int twice(int number) { return 2 * number; }
    }

    public static class Plain implements Named, Cloneable {
        public static long total;
        public int count = 1;
        public char letter = 'x';
        public boolean flag;
        public double share;
        public final String name = new String("plain");
        protected volatile short guarded;
        transient byte packaged;
        private Object hidden = "hidden";

        public Plain() {}
        public Plain(int count) throws IOException {
            if (count < 0) throw new IOException();
            this.count = count;
        }
        private Plain(String hidden) { this.hidden = hidden; }

        public String name() { return name; }
        public long twice(int number) { return 2L * number; }
        public static synchronized String join(Object first, double second) { return first + " " + second; }
        public void run() throws IOException, InterruptedException { throw new IOException(); }
        protected int count(String... parts) { return parts.length; }
        private Object secret() { return hidden; }
    }

    public static final class Derived extends Plain {
        public int count = 2;

        public Derived() {}

        public String name() { return "derived"; }
    }

    public abstract static sealed class Shape implements Runnable permits Square {
        public Shape() {}
    }

    static final class Square extends Shape {
        public int count;

        public Square() {}

        public void run() {}
    }

    public record Point(int count, long y) {}

    public enum Colour {
        RED,
        GREEN {
            public String toString() { return "green"; }
        }
    }

    public class Inner {
        public Inner() {}
    }

    public static Class<?> type(int number) {
        class Local {}
        return Samples.pick(number, Plain.class, Plain.class, Plain.class, Derived.class, Named.class, Shape.class, Square.class, Point.class,
                Inner.class, Local.class, new Object() {}.getClass(), Call.class, int.class, void.class, int[].class, Plain[][].class,
                Local[].class, Serializable.class);
    }

    public static Enum<?> colour(int number) { return Samples.pick(number, Colour.values()); }
    public static Record point(int number) { return new Point(number % 2, 2); }

    public static Field field(int number) throws NoSuchFieldException {
        Plain.total = 0;
        if (number % 7 == 0) return Samples.<Class<?>>pick(number, Point.class, Square.class, Derived.class).getDeclaredField("count");
        if (number % 17 == 0) return Named.class.getField("LIMIT");
        return Plain.class.getDeclaredField(Samples.pick(number, "total", "count", "letter", "flag", "share", "name", "guarded", "packaged", "hidden"));
    }

    public static Method method(int number) throws NoSuchMethodException {
        return Samples.pick(number, Plain.class.getMethod("name"), Plain.class.getMethod("twice", int.class), Plain.class.getMethod("run"),
                Plain.class.getMethod("join", Object.class, double.class), Plain.class.getDeclaredMethod("count", String[].class),
                Plain.class.getDeclaredMethod("secret"), Named.class.getMethod("name"), Named.class.getMethod("twice", int.class),
                Square.class.getMethod("run"));
    }

    public static Constructor<?> constructor(int number) throws NoSuchMethodException {
        return Samples.<Constructor<?>>pick(number, Plain.class.getConstructor(), Plain.class.getConstructor(int.class), Shape.class.getConstructor(),
                Plain.class.getDeclaredConstructor(String.class), Square.class.getConstructor(), Colour.class.getDeclaredConstructors()[0]);
    }
}
