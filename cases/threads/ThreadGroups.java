import gate.Actor;
import gate.Gate;

/** The group "outer" holds the groups "inner" and "empty". Threads are named after their group. */
public class ThreadGroups {
    /** A VM that takes this for a group reads only zeros, and so answers alike in every run. */
    private static final class Zeros {
        long a, b, c, d, e, f, g, h, i, j, k, l;
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("top", ThreadGroups::top);
            Gate.scope("tree", ThreadGroups::tree);
            Gate.scope("named", () -> describe("wide", new ThreadGroup("a\0\u00e9\u20ac")));
            Gate.scope("arguments", () -> checkArguments(new ThreadGroup("valid"), new Zeros()));
        });
    }

    private static void top() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        checkTop(root);
    }

    @SuppressWarnings("removal") // JVMTI still reports a group's daemon status.
    private static void tree() {
        ThreadGroup outer = new ThreadGroup("outer");
        ThreadGroup inner = new ThreadGroup(outer, "inner");
        ThreadGroup empty = new ThreadGroup(outer, "empty");
        outer.setMaxPriority(7);
        inner.setMaxPriority(3);
        empty.setDaemon(true);
        describe("outer", outer);
        describe("inner", inner);
        describe("empty", empty);

        Actor[] actors = {new Actor(outer, "outer-1"), new Actor(outer, "outer-2"), new Actor(inner, "inner-1")};
        listChildren("unstarted", outer);
        for (Actor actor : actors) {
            actor.start();
        }
        listChildren("outer", outer);
        listChildren("inner", inner);
        actors[0].finish();
        listChildren("one-ended", outer);
        actors[1].finish();
        actors[2].finish();
        // Last, because a parent need not keep an unused group alive.
        listChildren("empty", empty);
    }

    private static native void checkTop(ThreadGroup root);

    private static native void describe(String id, ThreadGroup group);

    private static native void listChildren(String id, ThreadGroup group);

    private static native void checkArguments(ThreadGroup group, Object other);
}
