package gate;

import gate.Situation.Variant;
import java.util.ArrayList;
import java.util.function.Function;

/**
 * Picks situations and runs the agent's probe in each, on a fresh thread:
 * {@code Situations.of(PLATFORM, VIRTUAL).in(RUNNING, PARKED).suspended().run()}.
 * Combinations that do not exist, such as a pinned platform thread, are left out.
 */
public final class Situations {
    private static final boolean[] NO = {false};
    private static final boolean[] YES = {true};
    private static final boolean[] BOTH = {false, true};

    private final Kind[] kinds;
    private final ArrayList<Variant> variants = new ArrayList<>();
    private State[] states = State.values();
    private boolean[] suspension = NO;
    private boolean[] interruption = NO;
    private boolean locking;

    private Situations(Kind[] kinds) {
        this.kinds = kinds;
    }

    /** Those kinds, in every state unless {@link #in} narrows them. */
    public static Situations of(Kind... kinds) {
        return new Situations(kinds);
    }

    public Situations in(State... chosen) {
        states = chosen;
        return this;
    }

    public Situations alive() {
        ArrayList<State> living = new ArrayList<>();
        for (State state : State.values()) {
            if (state.isAlive()) {
                living.add(state);
            }
        }
        return in(living.toArray(new State[0]));
    }

    public Situations suspended() {
        suspension = YES;
        return this;
    }

    public Situations suspendedOrNot() {
        suspension = BOTH;
        return this;
    }

    public Situations interruptedOrNot() {
        interruption = BOTH;
        return this;
    }

    /** The target owns two monitors. That is not the default, since it pins on some VMs. */
    public Situations locking() {
        locking = true;
        return this;
    }

    /** Repeats each situation on a fresh thread for each name, which becomes an id segment. */
    public Situations variants(String... names) {
        for (String name : names) {
            variants.add(Variant.plain(name));
        }
        return this;
    }

    /**
     * Adds a variant, named after the method, in which that static method takes the place of
     * {@link Target#inner}. It must begin with the same three statements.
     */
    public Situations top(Class<?> holder, String method, Function<Target, Object> call) {
        variants.add(new Variant(method, holder, method, call));
        return this;
    }

    /** Call on the main thread, outside any scope. */
    public void run() {
        if (variants.isEmpty()) {
            variants("");
        }
        for (Kind kind : kinds) {
            for (State state : states) {
                runModified(kind, state);
            }
        }
    }

    private void runModified(Kind kind, State state) {
        for (boolean interrupted : interruption) {
            for (boolean suspended : suspension) {
                for (Variant variant : variants) {
                    Situation next = new Situation(kind, state, locking, interrupted, suspended, variant);
                    if (next.exists()) {
                        Gate.scope(next.id(), () -> new Stage(next).play());
                    }
                }
            }
        }
    }
}
