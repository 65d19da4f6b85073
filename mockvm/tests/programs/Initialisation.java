import java.util.concurrent.atomic.AtomicInteger;

/** When classes are initialised, in which order, and what a failure leaves behind. */
public class Initialisation {
    static int note(String what) {
        Show.line("initialising", what);
        return what.length();
    }

    interface Bare { int VALUE = note("Bare"); }
    interface WithDefault { int VALUE = note("WithDefault"); default void method() {} }
    static class Parent { static int inherited = note("Parent"); int field = note("Parent's field"); }
    static class Untouched { static final String CONSTANT = "constant"; static { note("Untouched"); } }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }
    static class Broken { static int value = Integer.parseInt("x"); }
    static class HeirOfBroken extends Broken { static int own = note("HeirOfBroken"); }
    static class Fatal { static int value = fail(); static int fail() { throw new AssertionError(); } }

    static class Child extends Parent implements Bare, WithDefault {
        static { note("Child"); }
        { note("Child's block"); }
        Child() { note("Child's constructor"); }
    }

    static class Slow {
        static final AtomicInteger RUNS = new AtomicInteger();
        static {
            for (int i = 0; i < 20; i++) Thread.yield();
            RUNS.incrementAndGet();
        }
    }

    public static void main(String[] args) throws Exception {
        Show.line("passive uses", Untouched.CONSTANT, new Untouched[1].length, Untouched.class.getName());
        Class.forName("Initialisation$Untouched", false, Initialisation.class.getClassLoader());
        Show.line("through the heir", Child.inherited);
        new Child();
        Show.line("interface field", Bare.VALUE);
        Class.forName("Initialisation$Untouched");
        Show.line("cycle", Ping.value, Pong.value);
        try {
            Broken.value++;
        } catch (ExceptionInInitializerError e) {
            Show.line("first use", e.getCause());
        }
        Show.thrown("second use", () -> Broken.value++);
        Show.thrown("heir", () -> HeirOfBroken.own++);
        Show.thrown("an Error is not wrapped", () -> Fatal.value++);
        AtomicInteger sum = new AtomicInteger();
        Threads.race(3, () -> sum.addAndGet(Slow.RUNS.get()));
        Show.line("racing threads each saw one run", sum);
    }
}
