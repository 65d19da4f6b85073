package comparison;

import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.*;
import java.util.stream.Stream;

/**
 * Functions for trials to pass to the library. Most log their calls, and a variant says whether one
 * returns its argument, another value or null, or throws. Those that order elements keep no log,
 * since Java leaves open how a sort or a search compares.
 */
public final class Callbacks {
    static final StringBuilder LOG = new StringBuilder();

    private Callbacks() {}

    private static String text(Object value) { return value instanceof Throwable ? value.getClass().getName() : Description.of(value, false); }
    private static int rank(Object value) { return text(value).hashCode() & 0xffff; }

    static void log(String call, Object argument) { LOG.append(call).append(' ').append(text(argument)).append("; "); }

    private static Object outcome(int variant, String call, Object argument) {
        log(call, argument);
        if (variant < 0 && rank(argument) % 2 == 1) throw new ArithmeticException("from a callback");
        if (variant == 0) return null;
        if (variant == 1 && !(argument instanceof Throwable)) return argument;
        return argument instanceof String ? "k" + rank(argument) % 4 : (Object) (rank(argument) % 4);
    }

    private static int number(int variant, Object argument) { return rank(outcome(variant, "test", argument)) + variant; }

    public static Supplier<Object> supplier(int variant) { return () -> outcome(variant, "get", 3); }
    public static Callable<Object> callable(int variant) { return () -> outcome(variant, "call", 3); }
    public static Runnable runnable(int variant) { return () -> outcome(variant, "run", 3); }
    public static Function<Object, Object> function(int variant) { return a -> outcome(variant, "apply", a); }
    public static UnaryOperator<Object> unaryOperator(int variant) { return a -> outcome(variant, "apply", a); }
    public static BiFunction<Object, Object, Object> biFunction(int variant) { return (a, b) -> outcome(variant, "apply " + text(a), b); }
    public static BinaryOperator<Object> binaryOperator(int variant) { return (a, b) -> outcome(variant, "apply " + text(a), b); }
    public static Consumer<Object> consumer(int variant) { return a -> outcome(variant, "accept", a); }
    public static BiConsumer<Object, Object> biConsumer(int variant) { return (a, b) -> outcome(variant, "accept " + text(a), b); }
    public static Predicate<Object> predicate(int variant) { return a -> number(variant, a) % 2 == 0; }
    public static BiPredicate<Object, Object> biPredicate(int variant) { return (a, b) -> number(variant, a) < number(variant, b); }
    public static BooleanSupplier booleanSupplier(int variant) { return () -> number(variant, 3) % 2 == 0; }
    public static IntPredicate intPredicate(int variant) { return a -> number(variant, a) % 2 == 0; }
    public static IntSupplier intSupplier(int variant) { return () -> number(variant, 3); }
    public static IntConsumer intConsumer(int variant) { return a -> number(variant, a); }
    public static IntFunction<Object> intFunction(int variant) { return a -> outcome(variant, "apply", a); }
    public static IntUnaryOperator intUnaryOperator(int variant) { return a -> number(variant, a); }
    public static IntBinaryOperator intBinaryOperator(int variant) { return (a, b) -> number(variant, a) - b; }
    public static ToIntFunction<Object> toIntFunction(int variant) { return a -> rank(a) % (2 + Math.abs(variant)); }
    public static LongSupplier longSupplier(int variant) { return () -> number(variant, 3); }
    public static LongConsumer longConsumer(int variant) { return a -> number(variant, a); }
    public static LongFunction<Object> longFunction(int variant) { return a -> outcome(variant, "apply", a); }
    public static LongUnaryOperator longUnaryOperator(int variant) { return a -> number(variant, a); }
    public static LongBinaryOperator longBinaryOperator(int variant) { return (a, b) -> number(variant, a) - b; }
    public static ToLongFunction<Object> toLongFunction(int variant) { return a -> rank(a) % (2 + Math.abs(variant)); }
    public static DoubleSupplier doubleSupplier(int variant) { return () -> number(variant, 3); }
    public static DoubleConsumer doubleConsumer(int variant) { return a -> number(variant, a); }
    public static DoubleFunction<Object> doubleFunction(int variant) { return a -> outcome(variant, "apply", a); }
    public static DoubleUnaryOperator doubleUnaryOperator(int variant) { return a -> number(variant, a); }
    public static DoubleBinaryOperator doubleBinaryOperator(int variant) { return (a, b) -> number(variant, a) - b; }
    public static ToDoubleFunction<Object> toDoubleFunction(int variant) { return a -> rank(a) % (2 + Math.abs(variant)); }

    public static Thread.UncaughtExceptionHandler handler() { return (thread, thrown) -> log("uncaught", thrown); }
    public static Executor executor(int variant) { return variant > 0 ? Runnable::run : task -> outcome(variant, "execute", 3); }
    public static Comparator<Object> comparator(int variant) { return (a, b) -> rank(a) % (2 + Math.abs(variant)) - rank(b) % (2 + Math.abs(variant)); }

    public static Function<Object, Object> functionReturningKey() { return a -> rank(a) % 3; }
    public static Supplier<Object> supplierReturningException() { return ArithmeticException::new; }
    public static IntFunction<Object> intFunctionReturningArray(int variant) { return variant > 1 ? Object[]::new : Integer[]::new; }
    public static Function<Object, Object> functionReturningStream(int variant) { return a -> variant == 0 ? null : Stream.of(a, outcome(variant, "apply", a)); }
    public static Function<Object, Object> functionReturningOptional(int variant) { return a -> variant == 2 ? null : Optional.ofNullable(outcome(variant, "apply", a)); }

    public static Function<Object, Object> functionReturningFuture(int variant) {
        return a -> variant == 2 ? null : variant == 3 ? new CompletableFuture<>() : CompletableFuture.completedFuture(outcome(variant, "apply", a));
    }
}
