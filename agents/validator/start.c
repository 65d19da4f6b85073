#include "start.h"

#include <string.h>

#include "activation.h"
#include "asking.h"
#include "closure.h"
#include "jni_functions.h"
#include "jvmti_functions.h"
#include "ledger.h"
#include "libraries.h"
#include "natives.h"

static void JNICALL on_vm_start(jvmtiEnv *env, JNIEnv *jni) {
    watch_jni_again(env, jni);
}

static void JNICALL on_bind(UNUSED jvmtiEnv *env, UNUSED JNIEnv *jni, UNUSED jthread thread,
                            jmethodID method, UNUSED void *address, void **new_address) {
    *new_address = wrap_native(method, *new_address);
}

// Without its own environment, the validator still makes the checks that need no questions.
static void open_own_environment(JavaVM *real) {
    jvmtiEnv *env;
    jint version = 0;
    if ((*real)->GetEnv(real, (void **)&env, JVMTI_VERSION_1_2) != JNI_OK) return;
    own_jvmti = env;
    (*env)->GetVersionNumber(env, &version);
    vm_release = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    static const jvmtiCapabilities wanted = {.can_generate_native_method_bind_events = 1};
    (*env)->AddCapabilities(env, &wanted);
    jvmtiEventCallbacks callbacks = {.VMStart = on_vm_start, .NativeMethodBind = on_bind};
    (*env)->SetEventCallbacks(env, &callbacks, sizeof callbacks);
    (*env)->SetEventNotificationMode(env, JVMTI_ENABLE, JVMTI_EVENT_VM_START, NULL);
    (*env)->SetEventNotificationMode(env, JVMTI_ENABLE, JVMTI_EVENT_NATIVE_METHOD_BIND, NULL);
    jvmtiPhase phase = JVMTI_PHASE_ONLOAD;
    (*env)->GetPhase(env, &phase);
    if (phase != JVMTI_PHASE_ONLOAD) watch_jni(env, attached_jni());
}

// Before anything can call into the validator, in either host.
__attribute__((constructor)) static void prepare(void) {
    callers_start();
    libraries_start();
    ledgers_start();
}

void validator_start(JavaVM *real) {
    static atomic_flag has_started = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_started)) return;
    real_vm = real;
    enter_result_specials();
    enter_event_specials();
    enter_heap_specials();
    enter_extension_specials();
    enter_monitor_specials();
    open_own_environment(real);
}

static Registry entries;

static void run_entry(ffi_cif *interface, void *result, void **arguments, void *data) {
    const Closure *closure = data;
    JavaVM **vm = arguments[0];
    *vm = validator_java_vm(*vm);
    Activation activation;
    activation_begin(&activation, closure->target, NULL, NULL, NULL);
    activation.is_unloading = interface->nargs == 1;
    ffi_call(interface, FFI_FN(closure->target), result, arguments);
    activation_end(&activation, NULL);
    if (closure->after) closure->after();
}

void *validator_wrap_entry(const char *name, void *entry, void (*after)(void)) {
    Closure *closure = registry_find(&entries, entry);
    if (closure) return closure->code;
    // Agent_OnUnload takes the JavaVM alone, and JNI_OnLoad one more pointer. The others take two.
    bool is_unload = strstr(name, "Agent_OnUnload");
    unsigned count = is_unload ? 1 : strstr(name, "JNI_") ? 2 : 3;
    ffi_type *pointers[] = {&ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer};
    closure = closure_make(entry, run_entry, is_unload ? &ffi_type_void : &ffi_type_sint32,
                           pointers, count);
    closure->after = after;
    registry_add(&entries, &closure->registered, entry);
    return closure->code;
}
