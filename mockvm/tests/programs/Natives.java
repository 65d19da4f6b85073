import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** The edges of the native methods and of the call sites. */
public class Natives {
    sealed interface Suit permits Red, Black, Joker {}
    enum Red implements Suit { HEARTS, DIAMONDS {} }
    enum Black implements Suit { HEARTS; static { Show.line("initialized", "Black"); } }
    record Joker(int rank) implements Suit {}
    interface Flag { boolean of(Supplier<Boolean> source); }
    interface Secretive {
        private String secret() { return "secret"; }
        default Supplier<String> reveal() { return this::secret; }
    }

    static class Sheep implements Cloneable, Serializable {
        private static final long serialVersionUID = 1;
        final long wool = System.nanoTime();
        final String[] name = {"first"};

        public Sheep clone() throws CloneNotSupportedException { return (Sheep) super.clone(); }
    }

    static class Traced extends Exception {
        private static final long serialVersionUID = 1;

        public Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static String all(boolean z, byte b, char c, short s, int i, long l, float f, double d) {
        return z + " " + b + " " + c + " " + s + " " + i + " " + l + " " + f + " " + d;
    }

    static String suit(Suit suit) {
        return switch (suit) {
            case Black.HEARTS -> "black hearts";
            case Red.HEARTS -> "hearts";
            case Red.DIAMONDS -> "diamonds";
            case Joker joker -> "joker";
        };
    }

    static void sites() {
        Show.line("qualified labels", suit(Red.HEARTS), suit(Red.DIAMONDS), suit(new Joker(1)));
        Show.line("other enum", suit(Black.HEARTS));
        Integer large = 100_000;
        Show.line("large label", switch (large) { case 100_000 -> 1; case Integer other -> 2; });
        Supplier<Runnable> plain = () -> () -> {};
        Supplier<Runnable> capturing = () -> () -> large.hashCode();
        Show.line("shared", plain.get() == plain.get(), capturing.get() == capturing.get());
        Show.line("hidden", plain.getClass().getName().equals(capturing.getClass().getName()),
                plain.getClass().getName().startsWith("Natives$$Lambda"), plain.getClass().getCanonicalName());
        Show.thrown("hidden by name", () -> Class.forName(plain.getClass().getName()));
        Flag flag = Supplier::get;
        DoubleSupplier widened = Float.valueOf(1.5f)::floatValue;
        Function<int[], Object> copy = int[]::clone;
        Show.line("references", flag.of(() -> true), widened.getAsDouble(), copy.apply(new int[1]).getClass(),
                new Secretive() {}.reveal().get());
    }

    static void copies() throws Exception {
        long[] numbers = {1, 2, 3, 4};
        System.arraycopy(numbers, 0, numbers, 1, 3);
        System.arraycopy(numbers, 4, numbers, 4, 0);
        String[] texts = new String[3];
        Show.thrown("misfit", () -> System.arraycopy(new Object[] {"a", 1, "c"}, 0, texts, 0, 3));
        Show.line("copied", Arrays.toString(numbers.clone()), Arrays.toString(texts));
        Show.thrown("other primitive", () -> System.arraycopy(new byte[1], 0, new boolean[1], 0, 0));
        Show.thrown("no source array", () -> System.arraycopy("a", 0, "b", 0, 0));
        Show.thrown("no target array", () -> System.arraycopy(texts, 0, "b", 0, 0));
        Show.thrown("null", () -> System.arraycopy(texts, 0, null, 0, 0));
        Show.thrown("overflow", () -> System.arraycopy(texts, 1, texts, 0, Integer.MAX_VALUE));
        Show.thrown("negative", () -> System.arraycopy(texts, 0, texts, -1, 0));
        Sheep sheep = new Sheep();
        Sheep twin = sheep.clone();
        Show.line("clone", twin != sheep, twin.wool == sheep.wool, twin.name == sheep.name);
        Show.thrown("not cloneable", () -> new Natives().clone());
    }

    static void reflection() throws Exception {
        Method all = Natives.class.getDeclaredMethod("all", boolean.class, byte.class, char.class, short.class,
                int.class, long.class, float.class, double.class);
        byte small = -1;
        Show.line("widened", all.invoke(null, true, small, 'c', small, 'c', small, Long.MAX_VALUE, Long.MIN_VALUE));
        Show.thrown("byte as char", () -> all.invoke(null, true, small, small, small, 1, 1, 1, 1));
        Show.line("result", String.class.getMethod("isEmpty").invoke("") == Boolean.TRUE);
        Sheep sheep = new Sheep();
        Field wool = Sheep.class.getDeclaredField("wool");
        Show.thrown("final", () -> wool.set(sheep, 1));
        wool.setAccessible(true);
        wool.set(sheep, 'a');
        Show.line("accessible final", sheep.wool);
        Field constant = Sheep.class.getDeclaredField("serialVersionUID");
        Field rank = Joker.class.getDeclaredField("rank");
        constant.setAccessible(true);
        rank.setAccessible(true);
        Show.thrown("static final", () -> constant.set(null, 2));
        Show.thrown("record", () -> rank.set(new Joker(1), 2));
        Show.thrown("enum", () -> {
            var constructor = Black.class.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            constructor.newInstance("CLUBS", 1);
        });
    }

    public static void main(String[] args) throws Exception {
        sites();
        copies();
        reflection();
        Supplier<Traced> maker = Traced::new;
        Show.line("trace", Arrays.toString(maker.get().getStackTrace()));
        Show.line("powers", Math.pow(1, Double.NaN), Math.pow(-1, Double.POSITIVE_INFINITY), Math.pow(Double.NaN, 0));
        Show.line("decimals", Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE, 0.1f, 0.1 + 0.2, 2e23);
        AtomicLong wide = new AtomicLong(1L << 40);
        AtomicReference<String> reference = new AtomicReference<>("a");
        Show.line("atomics", wide.compareAndSet(0, 1), wide.compareAndSet(1L << 40, -1), wide,
                reference.compareAndSet(new String("a"), "b"), reference.compareAndSet("a", null), reference.get());
        Show.line("environment", System.getenv("PATH") != null, System.getenv("NO SUCH VARIABLE"));
    }
}
