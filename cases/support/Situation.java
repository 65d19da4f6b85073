package gate;

import java.util.function.Function;

/** One thread situation. */
record Situation(Kind kind, State state, boolean locking, boolean interrupted, boolean suspended,
        Variant variant) {

    /** One more run of a situation, on a fresh thread, with `method` as the top fixture method. */
    record Variant(String name, Class<?> holder, String method, Function<Target, Object> call) {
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
                .append(variant.name().isEmpty() ? "" : "/").append(variant.name())
                .toString();
    }
}
