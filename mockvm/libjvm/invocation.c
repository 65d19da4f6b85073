// JNI's invocation interface: the three exported functions, and those of a JavaVM.
#include <stdatomic.h>

#include "checker/checker.h"
#include "jvmti/environment.h"
#include "libjvm/life.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "threads/life.h"
#include "threads/suspension.h"

static atomic_bool attempted, exists;

// JNI 1.1 had other structures for the arguments.
static bool has_modern_arguments(jint version) {
    return version != JNI_VERSION_1_1 && jni_version_is_supported(version);
}

static jint leave(bool entered, jint result) {
    if (entered) sched_leave_vm();
    return result;
}

static jint attach(const char *name, jobject group_reference, bool daemon) {
    if (thread_current()) return JNI_OK;
    if (jvmti_phase != JVMTI_PHASE_LIVE && jvmti_phase != JVMTI_PHASE_START) return JNI_ERR;
    Thread *self = thread_attach_bare();
    Object *group = dereference(group_reference);
    if (group_reference && !is_instance(group, library.thread_group)) group = NULL;
    if (!thread_attach_object(self, name, group, daemon)) {
        take_exception(&self->context);
        thread_detach(self);
        return JNI_ENOMEM;
    }
    thread_announce(self);
    return JNI_OK;
}

static jint attach_as(void **env, const JavaVMAttachArgs *arguments, bool daemon) {
    static const JavaVMAttachArgs none = {.version = JNI_VERSION_1_2};
    if (!arguments) arguments = &none;
    if (!env) return JNI_EINVAL;
    if (!jni_version_is_supported(arguments->version)) return JNI_EVERSION;
    if (!has_modern_arguments(arguments->version)) arguments = &none;
    if (vm_has_ended()) return JNI_ERR;
    bool entered = sched_enter_vm();
    jint result = attach(arguments->name, arguments->group, daemon);
    *env = result == JNI_OK ? jni_env() : NULL;
    return leave(entered, result);
}

static jint JNICALL attach_current_thread(UNUSED JavaVM *vm, void **env, void *arguments) {
    return attach_as(env, arguments, false);
}

static jint JNICALL attach_current_thread_as_daemon(UNUSED JavaVM *vm, void **env,
                                                    void *arguments) {
    return attach_as(env, arguments, true);
}

static bool is_called_by_vm(const Thread *self) {
    return self->context.top || self->context.pins;
}

static jint JNICALL detach_current_thread(UNUSED JavaVM *vm) {
    if (vm_has_ended() || !thread_current()) return JNI_OK;
    bool entered = sched_enter_vm();
    Thread *self = thread_current();
    if (is_called_by_vm(self)) return leave(entered, JNI_ERR);
    thread_checkpoint(self);
    thread_detach(self);
    return leave(entered, JNI_OK);
}

static jint JNICALL destroy_java_vm(UNUSED JavaVM *vm) {
    if (vm_has_ended()) return JNI_ERR;
    bool entered = sched_enter_vm();
    if (attach("DestroyJavaVM", NULL, false) != JNI_OK || is_called_by_vm(thread_current())) {
        return leave(entered, JNI_ERR);
    }
    vm_shut_down(thread_current());
    return leave(entered, JNI_OK);
}

static jint get_jvmti_env(void **env, jint version) {
    bool entered = sched_enter_vm();
    bool may_ask = jvmti_phase == JVMTI_PHASE_ONLOAD || thread_current();
    return leave(entered, may_ask ? env_create(version, env) : JNI_EDETACHED);
}

static jint JNICALL get_env(UNUSED JavaVM *vm, void **env, jint version) {
    if (!env) return JNI_EINVAL;
    *env = NULL;
    if (vm_has_ended()) return JNI_EDETACHED;
    if ((version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI) {
        return get_jvmti_env(env, version);
    }
    if (!thread_current()) return JNI_EDETACHED;
    if (!jni_version_is_supported(version)) return JNI_EVERSION;
    *env = jni_env();
    return JNI_OK;
}

static const struct JNIInvokeInterface_ functions = {
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_current_thread_as_daemon,
};

static JavaVM the_vm = &functions;

JNIEXPORT jint JNICALL JNI_GetDefaultJavaVMInitArgs(void *args) {
    const JavaVMInitArgs *arguments = args;
    if (!arguments) return JNI_EINVAL;
    return has_modern_arguments(arguments->version) ? JNI_OK : JNI_EVERSION;
}

// A process gets one attempt.
JNIEXPORT jint JNICALL JNI_CreateJavaVM(JavaVM **pvm, void **penv, void *args) {
    jint result = pvm && penv ? JNI_GetDefaultJavaVMInitArgs(args) : JNI_EINVAL;
    if (result != JNI_OK) return result;
    if (atomic_exchange(&attempted, true)) return exists && !vm_has_ended() ? JNI_EEXIST : JNI_ERR;
    exists = true;
    result = vm_start(&the_vm, args);
    exists = result == JNI_OK;
    *pvm = exists ? checker_java_vm(&the_vm) : NULL;
    *penv = exists ? jni_env() : NULL;
    if (exists) checker_thread_attached(&the_vm);
    return leave(exists, result);
}

JNIEXPORT jint JNICALL JNI_GetCreatedJavaVMs(JavaVM **vms, jsize room, jsize *count) {
    bool is_there = exists && !vm_has_ended();
    if (is_there && vms && room > 0) *vms = checker_java_vm(&the_vm);
    if (count) *count = is_there;
    return JNI_OK;
}
