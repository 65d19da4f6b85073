// Calls that are wrong where or when they are made.
#include "checker/findings.h"
#include "checker/parts.h"
#include "jvmti/functions.h"
#include "jvmti/names.h"

// What each function needs, each name after a space.
static const struct {
    const char *function, *capabilities;
} needs[] = {
#define NEEDS_ARG(type, name, kind)
#define NEEDS_PTR(type, name, kind)
#define NEEDS_CAN(capability) " " #capability
#define NEEDS_SINCE(version)
#define NEEDS_NOTHING
#define FUNCTION(slot, Name, phases, safe, errors, ...) {#Name, "" EACH_ITEM(NEEDS_, __VA_ARGS__)},
#include "model/functions.def"
#undef FUNCTION
};

static bool walks_heap(const char *function) {
    return strstr(function, "Iterate") == function || strcmp(function, "FollowReferences") == 0;
}

// The callback that the caller is in, if it is one that allows only a few functions.
static const char *restricted_callback(void) {
    const Crossing *outer = innermost_crossing()->outer;
    if (outer && walks_heap(outer->name)) return outer->name;
    const Thread *self = thread_current();
    switch (self ? self->at_event : 0) {
    case JVMTI_EVENT_GARBAGE_COLLECTION_START:
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH:
    case JVMTI_EVENT_OBJECT_FREE: return event_name(self->at_event);
    default: return NULL;
    }
}

void check_jvmti_call(bool safe_in_callbacks) {
    const char *callback = safe_in_callbacks ? NULL : restricted_callback();
    if (callback) FINDING(FORBIDDEN_IN_CALLBACK, "a callback of %s must not call it", callback);
}

void check_jni_call(JNIEnv *env, bool allows_exception) {
    check_jvmti_call(false);
    if (env != jni_env()) FINDING(FOREIGN_ENV, "the JNIEnv is not that of this thread");
    const Object *pending = thread_current()->context.exception;
    if (pending && !allows_exception)
        FINDING(EXCEPTION_PENDING, "a %s is pending", class_java_name(pending->class));
}

void locate_jni_error(void) {
    Site site = site_here();
    site_print(&site, "called");
}

static const char *phase_name(void) {
    switch (jvmti_phase) {
    case JVMTI_PHASE_ONLOAD: return "OnLoad";
    case JVMTI_PHASE_PRIMORDIAL: return "primordial";
    case JVMTI_PHASE_START: return "start";
    case JVMTI_PHASE_LIVE: return "live";
    default: return "dead";
    }
}

static const char *needed_capabilities(const char *function) {
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (*needs[i].capabilities && strcmp(needs[i].function, function) == 0)
            return needs[i].capabilities;
    return " a capability for these arguments";
}

void check_jvmti_error(int error) {
    if (error == JVMTI_ERROR_WRONG_PHASE)
        FINDING(WRONG_PHASE, "it is refused in the %s phase", phase_name());
    if (error == JVMTI_ERROR_MUST_POSSESS_CAPABILITY)
        FINDING(MISSING_CAPABILITY, "it needs%s", needed_capabilities(innermost_crossing()->name));
}
