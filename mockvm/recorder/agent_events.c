// A call and its return are two events, so that a call that crashes or hangs is in the file.
#include "jvmti/functions.h"
#include "jvmti/names.h"
#include "recorder/event.h"
#include "recorder/sources.h"
#include "runtime/witness.h"

static Bodies bodies_below;

static const char *after_prefix(const char *name, const char *prefix) {
    return name ? strstr(name, prefix) + strlen(prefix) : NULL;
}

static void record_call(const char *function, jthread reference) {
    Thread *self = thread_current(), *target = NULL;
    if (reference) get_thread(reference, &target);
    RECORD(CALL, .thread = identity_of(self), .stack = self ? self->context.top : NULL,
           .fields = {{.text = function}, {.thread = identity_of(target)}});
}

static jvmtiError record_return(const char *function, jvmtiError result) {
    RECORD(RETURN, .thread = current_identity(),
           .fields = {{.text = function}, {.text = after_prefix(error_name(result), "ERROR_")}});
    return result;
}

// Picks the parameter that is declared a jthread. To C, that type is any reference.
#define TARGET_ARG(type, name, kind) \
    strcmp(#type, "jthread") == 0 ? _Generic(name, jthread: name, default: (jthread)NULL):
#define TARGET_PTR(type, name, kind)
#define TARGET_CAN(capability)
#define TARGET_SINCE(version)
#define TARGET_NOTHING

#define FUNCTION(slot, Name, phases, safe, errors, ...)                             \
    static jvmtiError recorded_##Name(Env *env PARAMETERS(__VA_ARGS__)) {           \
        record_call(#Name, EACH_ITEM(TARGET_, __VA_ARGS__) NULL);                   \
        return record_return(#Name, bodies_below.Name(env ARGUMENTS(__VA_ARGS__))); \
    }
#include "model/functions.def"
#undef FUNCTION

static void callback_begins(Context *context, int event) {
    RECORD(CALLBACK, .thread = identity_of(thread_of_context(context)), .stack = context->top,
           .fields = {{.text = after_prefix(event_name(event), "EVENT_")}});
}

void observe_agents(void) {
    bodies_below = jvmti_bodies;
#define FUNCTION(slot, Name, ...) jvmti_bodies.Name = recorded_##Name;
#include "model/functions.def"
#undef FUNCTION
    // They are frequent, and say nothing about threads.
    jvmti_bodies.Allocate = bodies_below.Allocate;
    jvmti_bodies.Deallocate = bodies_below.Deallocate;
    vm_witness.callback_begins = callback_begins;
}
