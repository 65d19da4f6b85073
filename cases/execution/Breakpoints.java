import static gate.Trace.Event.BREAKPOINT;

import gate.Gate;
import gate.Kind;
import gate.Trace;

public class Breakpoints {
    abstract static class Traced {
        static int sum(int a, int b) {
            return a + b;
        }

        static int count(int laps) {
            int total = 1000;
            for (int lap = 0; lap < laps; lap++) {
                total += 1000;
            }
            return total;
        }

        static int hot(int a) {
            return -a;
        }

        static int callHot(int a) {
            return hot(a);
        }

        int inherited() {
            return 1;
        }

        int overridden() {
            return 1;
        }

        abstract void bodiless();

        static native void foreign();
    }

    static final class TracedChild extends Traced {
        @Override
        int overridden() {
            return 2;
        }

        @Override
        void bodiless() {}
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            new TracedChild().bodiless();
            Gate.onThread(Kind.PLATFORM, Breakpoints::checkHits);
            Gate.onThread(Kind.VIRTUAL, Breakpoints::checkHits);
            Gate.scope("bad", () -> checkArguments(Traced.class));
        });
    }

    private static void checkHits() {
        hits("first-and-last", "sum", () -> Traced.sum(1, 2), 0, 3);
        hits("every-instruction", "sum", () -> Traced.sum(1, 2), 3, 1, 2, 0);
        Trace.check("cleared", () -> Traced.sum(1, 2), BREAKPOINT);
        hits("each-lap", "count", () -> Traced.count(3), 11);
        hits("not-reached", "count", () -> Traced.count(0), 11);
        hits("inherited", "inherited", () -> new TracedChild().inherited(), 0);
        hits("overridden", "overridden", () -> new TracedChild().overridden(), 0);
        for (int call = 0; call < Trace.HOT_CALLS; call++) {
            Traced.callHot(call);
        }
        hits("hot-method", "hot", () -> Traced.callHot(1), 1);
        checkResultUnchanged();
        checkRequests();
    }

    private static void hits(String id, String method, Runnable body, long... locations) {
        for (long location : locations) {
            Trace.setBreakpoint(Traced.class, method, location);
        }
        Trace.check(id, body, BREAKPOINT);
        for (long location : locations) {
            Trace.clearBreakpoint(Traced.class, method, location);
        }
    }

    private static void checkResultUnchanged() {
        int[] total = new int[1];
        hits("wide-instruction", "count", () -> total[0] = Traced.count(1), 0, 11, 17);
        Gate.observe("result", String.valueOf(total[0]));
    }

    private static void checkRequests() {
        Runnable sum = () -> Traced.sum(1, 2);
        set("first", Traced.class, 1);
        set("second", Traced.class, 2);
        set("again", Traced.class, 1);
        Trace.check("after-duplicate", sum, BREAKPOINT);
        clear("never-set", Traced.class, 0);
        clear("first", Traced.class, 1);
        clear("again", Traced.class, 1);
        Trace.check("one-left", sum, BREAKPOINT);
        clearAtNextHit();
        Trace.check("cleared-in-callback", () -> Traced.sum(Traced.sum(1, 2), 3), BREAKPOINT);
    }

    /** In the method sum. */
    private static native void set(String id, Class<?> traced, long location);

    private static native void clear(String id, Class<?> traced, long location);

    private static native void clearAtNextHit();

    private static native void checkArguments(Class<?> traced);
}
