#include "invocation.h"

#include "activation.h"
#include "asking.h"
#include "environment.h"
#include "findings.h"
#include "start.h"
#include "text.h"

// Some VMs give each agent a JavaVM of its own.
typedef struct WrappedVm {
    JavaVM functions; // first, as in a JavaVM
    JavaVM *real;
    struct WrappedVm *next;
} WrappedVm;

static WrappedVm *_Atomic wrapped_vms;

static JavaVM *real_of(JavaVM *vm) {
    return ((WrappedVm *)vm)->real;
}

// Profilers call this in signal handlers, so the way to a JNIEnv must stay free of locks and
// malloc.
static jint JNICALL get_env(JavaVM *vm, void **env, jint version) {
    JavaVM *real = real_of(vm);
    jint result = (*real)->GetEnv(real, env, version);
    bool is_jvmti = (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI;
    if (result == JNI_OK && is_jvmti) *env = (void *)wrap_environment(*env);
    return result;
}

static void begin_attachment(JavaVM *real, JNIEnv *jni, Spot *attached_at) {
    Caller *caller = current_caller();
    // After a detach that the validator has not seen, the earlier attachment is still there.
    if (caller->top == &caller->attachment) activation_end(&caller->attachment, NULL);
    if (caller->top) return;
    activation_begin(&caller->attachment, NULL, NULL, NULL, jni);
    caller->attached_at = attached_at;
    caller->attached_to = real;
}

static void end_attachment(Caller *caller) {
    if (caller->top == &caller->attachment) activation_end(&caller->attachment, NULL);
    caller->attached_at = NULL;
}

void validator_thread_attached(JavaVM *real) {
    begin_attachment(real, attached_jni(), NULL);
}

static jint attach(JavaVM *vm, void **env, JavaVMAttachArgs *arguments, bool is_daemon,
                   const void *place) {
    JavaVM *real = real_of(vm);
    bool was_attached = attached_jni();
    AgentCall call;
    call_open(&call, is_daemon ? "AttachCurrentThreadAsDaemon" : "AttachCurrentThread", place);
    if (arguments && arguments->version >= JNI_VERSION_1_2) {
        check_text(&call, "the thread's name", arguments->name, MAY_BE_NULL);
        check_reference(&call, "the thread group", arguments->group, ANY_OBJECT, MAY_BE_NULL);
    }
    jint result = is_daemon ? (*real)->AttachCurrentThreadAsDaemon(real, env, arguments)
                            : (*real)->AttachCurrentThread(real, env, arguments);
    Spot *spot = result == JNI_OK && !was_attached ? spot_of(&call) : NULL;
    call_close(&call);
    if (spot) begin_attachment(real, *env, spot);
    return result;
}

static jint JNICALL attach_current_thread(JavaVM *vm, void **env, void *arguments) {
    return attach(vm, env, arguments, false, CALLING_PLACE);
}

static jint JNICALL attach_current_thread_as_daemon(JavaVM *vm, void **env, void *arguments) {
    return attach(vm, env, arguments, true, CALLING_PLACE);
}

static jint JNICALL detach_current_thread(JavaVM *vm) {
    JavaVM *real = real_of(vm);
    AgentCall call;
    call_open(&call, "DetachCurrentThread", CALLING_PLACE);
    jint result = (*real)->DetachCurrentThread(real);
    if (result == JNI_ERR && call.activation && call.activation->entry && call.activation->jni)
        finding(&call, BAD_ARGUMENT, "a thread that has Java frames cannot detach");
    call_close(&call);
    if (result == JNI_OK) end_attachment(call.caller);
    return result;
}

static jint JNICALL destroy_java_vm(JavaVM *vm) {
    JavaVM *real = real_of(vm);
    end_attachment(current_caller());
    return (*real)->DestroyJavaVM(real);
}

// Left attached, a thread that is no daemon would keep the VM from ever ending.
void detach_ending_thread(Caller *caller) {
    Spot *attached_at = caller->attached_at;
    caller->attached_at = NULL;
    if (!attached_at || !attached_jni()) return;
    finding_at(attached_at, THREAD_ATTACHED, "the thread has ended without DetachCurrentThread");
    caller->top = NULL;
    caller->call = NULL;
    (*caller->attached_to)->DetachCurrentThread(caller->attached_to);
}

static const struct JNIInvokeInterface_ functions = {
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_current_thread_as_daemon,
};

JavaVM *validator_java_vm(JavaVM *real) {
    if (*real == &functions) return real;
    validator_start(real);
    for (WrappedVm *known = wrapped_vms; known; known = known->next)
        if (known->real == real) return &known->functions;
    WrappedVm *vm = new_record(sizeof *vm);
    *vm = (WrappedVm){&functions, real, wrapped_vms};
    while (!atomic_compare_exchange_weak(&wrapped_vms, &vm->next, vm)) {
    }
    return &vm->functions;
}
