#include "environment.h"

#include "findings.h"
#include "jvmti_functions.h"

typedef struct {
    Registered registered;
    Environment environment;
} Record;

static Registry environments;

jvmtiEnv *wrap_environment(jvmtiEnv *real) {
    Record *record = new_record(sizeof *record);
    record->environment.functions = checked_jvmti_functions;
    record->environment.real = real;
    registry_add(&environments, &record->registered, (const void *)real);
    return (jvmtiEnv *)&record->environment;
}

Environment *environment_of(const jvmtiEnv *real) {
    return &((Record *)registry_find(&environments, (const void *)real))->environment;
}

void check_occasion(AgentCall *call, const Environment *env, bool is_safe) {
    const Activation *activation = call->activation;
    // A callback that was under way when another thread disposed of the environment could not know.
    call->is_silent =
        env->is_disposed && activation && activation->event && !activation->has_disposed;
    if (env->is_disposed)
        finding(call, DISPOSED_ENV, "the environment has been disposed of");
    else if (!is_safe && activation && activation->restriction)
        finding(call, FORBIDDEN_IN_CALLBACK, "a callback of %s must not call it",
                activation->restriction);
}

static const char *error_title(jvmtiError error) {
#define ERROR(name, class) \
    if (error == JVMTI_ERROR_##name) return #name;
#include "model/errors.def"
#undef ERROR
    return "an unknown error";
}

// The errors that only a mistake of the caller explains. INVALID_SLOT is not among them: whether a
// variable is still there can depend on the compiler.
static bool blames_argument(jvmtiError error) {
    switch (error) {
    case JVMTI_ERROR_NULL_POINTER:
    case JVMTI_ERROR_ILLEGAL_ARGUMENT:
    case JVMTI_ERROR_INVALID_EVENT_TYPE:
    case JVMTI_ERROR_INVALID_PRIORITY:
    case JVMTI_ERROR_INVALID_THREAD:
    case JVMTI_ERROR_INVALID_THREAD_GROUP:
    case JVMTI_ERROR_INVALID_OBJECT:
    case JVMTI_ERROR_INVALID_CLASS:
    case JVMTI_ERROR_INVALID_MODULE:
    case JVMTI_ERROR_INVALID_LOCATION:
    case JVMTI_ERROR_INVALID_FIELDID:
    case JVMTI_ERROR_INVALID_METHODID:
    case JVMTI_ERROR_INVALID_MONITOR:
    case JVMTI_ERROR_TYPE_MISMATCH:
    case JVMTI_ERROR_INVALID_CLASS_FORMAT:
    case JVMTI_ERROR_CIRCULAR_CLASS_DEFINITION:
    case JVMTI_ERROR_FAILS_VERIFICATION:
    case JVMTI_ERROR_NAMES_DONT_MATCH: return true;
    default: return false;
    }
}

static void report_phase(AgentCall *call, jvmtiEnv *real) {
    static const char *const titles[] = {[JVMTI_PHASE_ONLOAD] = "OnLoad",
                                         [JVMTI_PHASE_PRIMORDIAL] = "primordial",
                                         [JVMTI_PHASE_START] = "start",
                                         [JVMTI_PHASE_LIVE] = "live",
                                         [JVMTI_PHASE_DEAD] = "dead"};
    jvmtiPhase phase = JVMTI_PHASE_DEAD;
    (*real)->GetPhase(real, &phase);
    // The VM can die between any two calls of another thread. Only Agent_OnUnload knows that it
    // has.
    bool is_unloading = call->activation && call->activation->is_unloading;
    if (phase != JVMTI_PHASE_DEAD || is_unloading)
        finding(call, WRONG_PHASE, "it is refused in the %s phase", titles[phase]);
}

void judge_refusal(AgentCall *call, jvmtiEnv *real, jvmtiError error, const char *capabilities) {
    if (error == JVMTI_ERROR_WRONG_PHASE)
        report_phase(call, real);
    else if (error == JVMTI_ERROR_MUST_POSSESS_CAPABILITY)
        finding(call, MISSING_CAPABILITY, "it needs%s",
                *capabilities ? capabilities : " a capability for these arguments");
    else if (error == JVMTI_ERROR_UNATTACHED_THREAD)
        finding(call, UNATTACHED_THREAD, "this thread is not attached to the VM");
    else if (error == JVMTI_ERROR_NOT_MONITOR_OWNER)
        finding(call, MONITOR_NOT_OWNED, "this thread does not own the raw monitor");
    else if (error == JVMTI_ERROR_INVALID_METHODID && call->has_method)
        finding(call, STALE_ID, "the method's class has been unloaded");
    else if (blames_argument(error))
        finding(call, BAD_ARGUMENT, "the VM refuses it with %s", error_title(error));
}
