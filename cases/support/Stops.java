package gate;

import java.util.function.Supplier;

/**
 * Runs a story: code that stops at a Breakpoint event in a place of its own choice, where the agent
 * acts on it. What the story returns is printed as the check `effect`.
 */
public final class Stops {
    private static volatile Object effect;

    private Stops() {}

    /** Plays the story in the three ways in which the specification provides for changing frames. */
    public static void play(String name, Supplier<Object> story) {
        play(Kind.PLATFORM, true, name, story);
        play(Kind.PLATFORM, false, name, story);
        play(Kind.VIRTUAL, false, name, story);
    }

    /** Plays it on a virtual thread that acts on itself in the callback. */
    public static void playOnOwnVirtual(String name, Supplier<Object> story) {
        play(Kind.VIRTUAL, true, name, story);
    }

    /** Stops at the instruction after this call, once in a story. The agent is given the object. */
    public static native void here(Object gift);

    /** The same within an expression, whose operands are then on the stack. Gives its argument back. */
    public static native long amid(long operand);

    private static void play(Kind kind, boolean itself, String name, Supplier<Object> story) {
        Gate.scope(kind.id + (itself ? "/own-event/" : "/held-at-event/") + name, () -> {
            Thread thread = kind.newThread("target", () -> tell(story));
            if (!begin(name, itself)) {
                return;
            }
            effect = "the story did not end";
            thread.start();
            try {
                Gate.await("the story to end", () -> {
                    serve();
                    return Threads.hasEnded(thread);
                });
            } finally {
                end();
            }
            if (hasEffect()) {
                Gate.observe("effect", refusal() + effect);
            }
        });
    }

    /** See may_decline in agents/support/stops.h. */
    private static String refusal() {
        int stop = declinedStop();
        if (stop == 0) {
            return "";
        }
        return stop == 1 ? "OPAQUE_FRAME: " : "OPAQUE_FRAME at stop " + stop + ": ";
    }

    private static void tell(Supplier<Object> story) {
        try {
            effect = story.get();
        } catch (Throwable e) {
            effect = e;
        }
    }

    private static native boolean begin(String name, boolean itself);

    /** If a thread waits at a stop: suspends it, runs the agent's action, and lets it go on. */
    private static native void serve();

    /** False, with the effect blocked, if a call of the story was skipped after a crash or a hang. */
    private static native boolean hasEffect();

    private static native int declinedStop();

    private static native void end();
}
