import java.io.Serializable;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** The call sites that the VM links itself: lambdas, method references and concatenation. */
public class Lambdas extends Dispatch.Concrete {
    interface Marker {}
    interface Generic<T> { T pass(T value); }
    interface Textual { String pass(String value); }
    interface Bridged extends Generic<String>, Textual {}
    interface Mixed { double apply(byte b, long l, float f, Character c); }
    interface Greeter { default Supplier<String> greeting() { return () -> "hello " + (this instanceof Lambdas); } }
    record Box(int content) {}

    private String state = "before";

    static long twice(long value) { return value * 2; }
    static double sum(int a, double b, Object c, int d) { return a + b + (Float) c + d; }
    static String joined(String... parts) { return String.join("+", parts); }
    public String name() { return "Lambdas"; }

    void captures(int i, long l, double d, char c) {
        Supplier<Supplier<String>> nested = () -> () -> state + i + l + d + c;
        Supplier<String> own = this::name;
        Supplier<String> inherited = super::name;
        state = "after";
        Show.line("captures", nested.get().get(), own.get(), inherited.get(), new Greeter() {}.greeting().get());
    }

    static void references() {
        Function<Integer, Long> unboxAndWiden = Lambdas::twice;
        IntFunction<Object> box = Objects::requireNonNull;
        ToDoubleFunction<String> widenResult = String::length;
        ToLongFunction<Supplier<Integer>> unboxResult = Supplier::get;
        Mixed mixed = Lambdas::sum;
        Show.line("conversions", unboxAndWiden.apply(21), box.apply(3), widenResult.applyAsDouble("four"),
                unboxResult.applyAsLong(() -> 5), mixed.apply((byte) 1, 2, 3, 'a'));
        LongConsumer discard = Lambdas::twice;
        discard.accept(1);
        BinaryOperator<String> varargs = Lambdas::joined;
        Function<Integer, Box> constructor = Box::new;
        IntFunction<int[][]> array = int[][]::new;
        Show.line("shapes", varargs.apply("a", "b"), constructor.andThen(Box::content).apply(6), array.apply(2).length);
        Show.thrown("unboxing null", () -> unboxAndWiden.apply(null));
        Show.thrown("null receiver", () -> widenResult.applyAsDouble(null));
    }

    @SuppressWarnings("unchecked")
    static void alternatives() {
        Supplier<String> serializable = (Supplier<String> & Serializable) () -> "serializable";
        Runnable marked = (Runnable & Marker) () -> {};
        Bridged bridged = text -> text + "!";
        Show.line("markers", serializable.get(), serializable instanceof Serializable, marked instanceof Marker);
        Show.line("bridges", ((Generic<String>) bridged).pass("a"), ((Textual) bridged).pass("b"));
        Show.line("class", marked.getClass().isHidden(), marked.getClass().isSynthetic());
        Show.thrown("erased argument", () -> ((Generic<Object>) (Generic<?>) bridged).pass(1));
    }

    static void concatenation(boolean z, byte b, char c, short s, int i, long l, float f, double d, String none) {
        System.out.println("all " + z + b + c + s + i + l + f + d + none + new Box(1) + null);
        System.out.println("tags \1 and \2 in constants " + i + "\0 \u00e9\u20ac\ud83d\ude00".length());
        Object silent = new Object() {
            public String toString() { return null; }
        };
        none += silent;
        String[] cells = {"cell"};
        cells[0] += c;
        Show.line("compound", none, cells[0], i + l + "" + i + l, ("x" + i).intern() == "x4", "x" + i == "x4");
    }

    public static void main(String[] args) {
        new Lambdas().captures(1, 2, 3, 'c');
        references();
        alternatives();
        concatenation(true, (byte) -1, 'c', (short) 3, 4, 5, 6.5f, 7e-9, null);
    }
}
