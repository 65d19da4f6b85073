"""The set-up of the thread situations, under a GetThreadState that lags behind Thread.getState."""

from pathlib import Path

from toy import gate, write

LAGGING = {
    "cases/ours/Lagging.java": """
        import gate.*;

        public class Lagging {
            public static void main(String[] args) {
                Gate.run(() -> {
                    Situations.of(Kind.PLATFORM).in(State.SLEEPING, State.PARKED)
                            .variants("late", "never").run();
                    Situations.of(Kind.VIRTUAL).in(State.PINNED_PARKED).variants("late", "never").run();
                });
            }
        }
        """,
    "agents/ours/Lagging.c": """
        #include <limits.h>

        #include "support/gate.h"

        enum { SHORT_LAG = 3 };

        static const struct jvmtiInterface_1_ *real;
        static struct jvmtiInterface_1_ patched;
        static int lag = SHORT_LAG, calls;

        static jvmtiError JNICALL get_stale_state(jvmtiEnv *env, jthread thread, jint *state) {
            if (calls++ >= lag) return real->GetThreadState(env, thread, state);
            *state = JVMTI_THREAD_STATE_ALIVE | JVMTI_THREAD_STATE_RUNNABLE;
            return JVMTI_ERROR_NONE;
        }

        static void probe(JNIEnv *jni, const Situation *at) {
            jint state = 0;
            CHECK("waits", JVMTI(GetThreadState, at->thread, &state), "%s",
                  truth(state & JVMTI_THREAD_STATE_WAITING));
            lag = lag == SHORT_LAG ? INT_MAX : SHORT_LAG;
            calls = 0;
        }

        ON_LOAD {
            real = *jvmti;
            patched = *real;
            patched.GetThreadState = get_stale_state;
            *jvmti = &patched;
            use_situations(probe, NULL);
        }
        """,
    "expected/ours/Lagging.toml": """
        format = 1
        [case]
        summary = "A wait shows late, or never."
        function = "GetThreadState"
        carriers = 1
        [state-reports-outer-operation]
        "{platform/sleeping,platform/parked,virtual/pinned-parked}/{late,never}/waits" = "true"
        """,
}


def test_a_wait_that_shows_late_passes_and_one_that_never_shows_is_a_violation(folder, jdk):
    for name, text in LAGGING.items():
        write(Path("ours", name), text)
    built = gate("build", "ours", "--jdk", jdk)
    assert built.status == 0, built.output
    done = gate("run", "--suite", "ours", "-k", "Lagging", "--mode=plain")
    situations = ("platform/sleeping", "platform/parked", "virtual/pinned-parked")
    assert len(done.checks) == 6, done.output
    assert done.deviations == {f"Lagging/{situation}/never/waits": "violation" for situation in situations}
