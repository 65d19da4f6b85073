// The VM calls the validator's callbacks, and each calls the agent's within an activation.
#include <stdlib.h>
#include <string.h>

#include "activation.h"
#include "findings.h"
#include "ids.h"
#include "jni_functions.h"
#include "jvmti_functions.h"
#include "locals.h"
#include "memory.h"
#include "natives.h"

// What one callback has been given, beyond its references.
typedef struct {
    Activation activation;
    const unsigned char *class_file;
    jint class_file_length;
    uint64_t class_file_sum;
} Delivery;

static uint64_t checksum(const unsigned char *bytes, jint length) {
    uint64_t sum = 0;
    for (jint i = 0; i < length; i++)
        sum = sum * 31 + bytes[i];
    return sum;
}

static void take_hook_results(const Delivery *delivery, const jint *length, unsigned char **data) {
    AgentCall call;
    call_open(&call, "the result of ClassFileLoadHook", NULL);
    if (checksum(delivery->class_file, delivery->class_file_length) != delivery->class_file_sum)
        finding(&call, READ_ONLY_WRITTEN, "the callback has changed class_data in place");
    if (*data) *data = take_class_file(&call, *data, *length);
    call_close(&call);
}

// The few events that need more than their parameters' types say. BEFORE_<name> and AFTER_<name>
// give a statement after a comma. Any other name leaves no comma, so that nothing comes second.
#define SECOND(first, second, ...) second
#define EXTRA(...) SECOND(__VA_ARGS__, , )
#define BEFORE_ClassFileLoadHook                 \
    , delivery.class_file = class_data;          \
    delivery.class_file_length = class_data_len; \
    delivery.class_file_sum = checksum(class_data, class_data_len)
#define AFTER_ClassFileLoadHook , take_hook_results(&delivery, new_class_data_len, new_class_data)
#define BEFORE_MethodExit , delivery.activation.maybe_local = return_value.l
#define BEFORE_FieldAccess , gives_bare_field(field)
#define BEFORE_FieldModification                        \
    , gives_bare_field(field);                          \
    if (signature_type == 'L' || signature_type == '[') \
    new_value.l = activation_argument(&delivery.activation, new_value.l, ANY_OBJECT)
// An agent must see and set the address of its own code, and not that of the validator's wrapper.
#define BEFORE_NativeMethodBind         \
    , address = unwrap_native(address); \
    *new_address_ptr = unwrap_native(*new_address_ptr)
#define AFTER_NativeMethodBind , *new_address_ptr = wrap_native(method, *new_address_ptr)

#define FIND_ARG(type, name, kind) jni = _Generic(name, JNIEnv *: (name), default: jni);
#define FIND_NOTHING
#define AS_REFERENCE(name) _Generic(name, jobject: (name), default: NULL)
#define PASS_ARG(type, name, kind)                                  \
    if (AS_REFERENCE(name))                                         \
        *_Generic(name, jobject: &(name), default: &(jobject){0}) = \
            activation_argument(&delivery.activation, AS_REFERENCE(name), ANY_OBJECT);
#define PASS_NOTHING
#define RESTRICTION_ANY_CALLS(name) NULL
#define RESTRICTION_SAFE_CALLS(name) name

#define EVENT(number, Name, phases, control, need, calls, ...)                     \
    static void JNICALL on_##Name(jvmtiEnv *real PARAMETERS(__VA_ARGS__)) {        \
        Environment *env = environment_of(real);                                   \
        jvmtiEvent##Name callback =                                                \
            (jvmtiEvent##Name)env->callbacks[(number) - JVMTI_MIN_EVENT_TYPE_VAL]; \
        JNIEnv *jni = NULL;                                                        \
        EACH_ITEM(FIND_, __VA_ARGS__)                                              \
        watch_jni(real, jni);                                                      \
        Delivery delivery;                                                         \
        activation_begin(&delivery.activation, (void *)callback, #number,          \
                         RESTRICTION_##calls(#number), jni);                       \
        EACH_ITEM(PASS_, __VA_ARGS__)                                              \
        EXTRA(BEFORE_##Name);                                                      \
        callback((jvmtiEnv *)env ARGUMENTS(__VA_ARGS__));                          \
        EXTRA(AFTER_##Name);                                                       \
        activation_end(&delivery.activation, NULL);                                \
    }
#include "model/events.def"
#undef EVENT

static const AnyFunction own_callbacks[EVENT_SLOTS] = {
#define EVENT(number, Name, ...) [(number) - JVMTI_MIN_EVENT_TYPE_VAL] = (AnyFunction)on_##Name,
#include "model/events.def"
#undef EVENT
};

// A callback that is taken away stays in the environment, for the events that are under way.
SPECIAL(SetEventCallbacks, const jvmtiEventCallbacks *callbacks, jint size) {
    if (!callbacks || size <= 0) return REAL(SetEventCallbacks, callbacks, size);
    AnyFunction for_vm[EVENT_SLOTS] = {0}, before[EVENT_SLOTS];
    if (size > (jint)sizeof for_vm) size = sizeof for_vm;
    memcpy((void *)for_vm, callbacks, size);
    for (int slot = 0; slot < EVENT_SLOTS; slot++) {
        before[slot] = env->callbacks[slot];
        if (for_vm[slot]) env->callbacks[slot] = for_vm[slot];
        if (for_vm[slot]) for_vm[slot] = own_callbacks[slot];
    }
    jvmtiError error = REAL(SetEventCallbacks, (const jvmtiEventCallbacks *)for_vm, size);
    for (int slot = 0; slot < EVENT_SLOTS && error != JVMTI_ERROR_NONE; slot++)
        env->callbacks[slot] = before[slot];
    return error;
}

typedef struct {
    Environment *env;
    jvmtiStartFunction function;
    const void *argument;
} ThreadStart;

static void JNICALL run_agent_thread(UNUSED jvmtiEnv *real, JNIEnv *jni, void *data) {
    ThreadStart start = *(ThreadStart *)data;
    free(data);
    Activation activation;
    activation_begin(&activation, (void *)start.function, NULL, NULL, jni);
    start.function((jvmtiEnv *)start.env, jni, (void *)start.argument);
    activation_end(&activation, NULL);
}

SPECIAL(RunAgentThread, jthread thread, jvmtiStartFunction function, const void *argument,
        jint priority) {
    if (!function) return REAL(RunAgentThread, thread, NULL, argument, priority);
    ThreadStart *start = new_record(sizeof *start);
    *start = (ThreadStart){env, function, argument};
    jvmtiError error = REAL(RunAgentThread, thread, run_agent_thread, start, priority);
    if (error != JVMTI_ERROR_NONE) free(start);
    return error;
}

void enter_event_specials(void) {
    ENTER_SPECIAL(SetEventCallbacks);
    ENTER_SPECIAL(RunAgentThread);
}
