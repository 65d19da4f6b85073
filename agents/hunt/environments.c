// Picking the environment of an instruction.
#include "hunt/helpers.h"

bool use_second(Round *r) {
    r->env = second;
    return true;
}

// The round's own environment, which is made when it is first used.
bool use_temporary(Round *r) {
    if (!r->temporary) {
        if ((*java_vm)->GetEnv(java_vm, (void **)&r->temporary, JVMTI_VERSION_1_2)) return false;
        r->env = r->temporary;
        ENV(SetEventCallbacks, &callbacks, sizeof callbacks);
    }
    r->env = r->temporary;
    return true;
}

bool has_temporary(Round *r) {
    return (r->env = r->temporary) != NULL;
}

bool add_capability(Round *r, const jvmtiCapabilities *capability) {
    return !ENV(AddCapabilities, capability);
}

// Whether the event has come to the instruction's environment, and not to another.
bool is_own_event(Round *r) {
    return r->event.env == r->env;
}

bool pick_extension_event(Round *r) {
    jvmtiExtensionEventInfo *events = NULL;
    jint count = 0;
    if ((r->error = JVMTI(GetExtensionEvents, &count, &events))) return false;
    if (count) r->extension = events[below(count)].extension_event_index;
    r->out[0].count = count;
    r->out[1].pointer = events;
    free_extension_events(r);
    return count > 0;
}

void JNICALL ignore_event(jvmtiEnv *env UNUSED, ...) {
}

void forget_temporary(Round *r) {
    r->temporary = NULL;
}
