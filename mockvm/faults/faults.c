#include "faults/faults.h"

#include <signal.h>

#include "faults/fault.h"
#include "threads/suspension.h"
#include "util/report.h"

static const struct {
    const char *name;
    void (*install)(void);
} table[FAULT_COUNT] = {
#define FAULT(symbol, name, ...) {name, install_##symbol},
#include "faults/faults.def"
#undef FAULT
};

static bool selected[FAULT_COUNT];
Bodies bodies_below[FAULT_COUNT];
FaultPoints points_below[FAULT_COUNT];

bool fault_select(const char *name) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        if (strcmp(table[i].name, name) == 0) return selected[i] = true;
    }
    return false;
}

void faults_install(void) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        if (!selected[i]) continue;
        bodies_below[i] = jvmti_bodies;
        points_below[i] = fault_points;
        table[i].install();
    }
}

Thread *live_thread(jthread reference) {
    Thread *thread;
    return get_live_thread(reference, &thread) == JVMTI_ERROR_NONE ? thread : NULL;
}

jvmtiError count_yield_frames(jthread reference, jint *depth) {
    if (*depth < 0 || !is_unmounted(live_thread(reference))) return JVMTI_ERROR_NONE;
    *depth -= YIELD_FRAMES;
    return *depth < 0 ? JVMTI_ERROR_OPAQUE_FRAME : JVMTI_ERROR_NONE;
}

Thread *begin_pause(jthread reference) {
    Thread *thread = live_thread(reference);
    if (!thread || thread->suspended) return NULL;
    thread->suspended = true;
    return thread;
}

jvmtiError end_pause(Thread *paused, jvmtiError result) {
    if (paused) paused->suspended = false;
    return result;
}

void fault_crash(const char *why) {
    report("a fault crashes the VM: %s", why);
    (void)signal(SIGSEGV, SIG_DFL);
    (void)raise(SIGSEGV);
    abort(); // The agent had blocked the signal.
}

void fault_hang(const char *why) {
    report("a fault hangs the VM: %s", why);
    stop_world(thread_current());
    for (;;)
        sched_block(FOREVER);
}
