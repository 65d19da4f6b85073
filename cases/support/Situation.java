package gate;

import java.util.function.Function;

/** One thread situation. */
final class Situation {
    final Kind kind;
    final State state;
    final boolean locking;
    final boolean interrupted;
    final boolean suspended;
    final Variant variant;

    Situation(Kind kind, State state, boolean locking, boolean interrupted, boolean suspended, Variant variant) {
        this.kind = kind;
        this.state = state;
        this.locking = locking;
        this.interrupted = interrupted;
        this.suspended = suspended;
        this.variant = variant;
    }

    /** One more run of a situation, on a fresh thread, with `method` as the top fixture method. */
    static final class Variant {
        final String name;
        final Class<?> holder;
        final String method;
        final Function<Target, Object> call;

        Variant(String name, Class<?> holder, String method, Function<Target, Object> call) {
            this.name = name;
            this.holder = holder;
            this.method = method;
            this.call = call;
        }

        static Variant plain(String name) {
            return new Variant(name, Target.class, "inner", null);
        }
    }

    boolean exists() {
        return state.existsFor(kind)
                && (!locking || state.isAlive())
                && (!interrupted || (kind != Kind.CARRIER && !state.isInterruptible()))
                && (!suspended || (state.isAlive() && !state.isSelf()));
    }

    /** The modifiers share the state's segment, so that no situation is a prefix of another. */
    String id() {
        return new StringBuilder(kind.id).append('/').append(state.id)
                .append(locking ? "-locking" : "")
                .append(interrupted ? "-interrupted" : "")
                .append(suspended ? "-suspended" : "")
                .append(variant.name.isEmpty() ? "" : "/").append(variant.name)
                .toString();
    }
}
