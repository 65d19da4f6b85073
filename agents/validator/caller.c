#include "caller.h"

#include "activation.h"
#include "invocation.h"
#include "monitors.h"

Caller *_Atomic all_callers;
_Thread_local Caller *own_caller;

// Only for its destructor.
static pthread_key_t caller_key;

static void thread_ends(void *value) {
    Caller *caller = value;
    // Native code may detach in a destructor of its own, so this one waits a round for those. The
    // VM's own destructors wait too, and it must not outwait them.
    if (caller->destructor_rounds++ == 0) {
        pthread_setspecific(caller_key, caller);
        return;
    }
    detach_ending_thread(caller);
    abandon_monitors(caller);
    own_caller = NULL;
    // After pthread_exit, these lead into a stack that is gone.
    caller->top = NULL;
    caller->call = NULL;
    caller->frame_count = caller->critical_count = caller->destructor_rounds = 0;
    caller->is_in_native_code = caller->is_taken = false;
}

void callers_start(void) {
    pthread_key_create(&caller_key, thread_ends);
}

static Caller *take_caller(void) {
    for (Caller *caller = all_callers; caller; caller = caller->next)
        if (!caller->is_taken && !atomic_exchange(&caller->is_taken, true)) return caller;
    Caller *caller = new_record(sizeof *caller);
    caller->is_taken = true;
    pthread_rwlock_init(&caller->lock, NULL);
    caller->next = all_callers;
    while (!atomic_compare_exchange_weak(&all_callers, &caller->next, caller)) {
    }
    return caller;
}

Caller *new_caller(void) {
    pthread_setspecific(caller_key, own_caller = take_caller());
    return own_caller;
}
