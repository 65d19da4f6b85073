// The General and Memory Management groups.
#include "jvmti/frame.h"
#include "jvmti/functions.h"
#include "jvmti/names.h"
#include "runtime/settings.h"
#include "util/report.h"

jvmtiError jvmti_Allocate(UNUSED Env *env, jlong size, unsigned char **mem_ptr) {
    return size < 0 ? JVMTI_ERROR_ILLEGAL_ARGUMENT : give_memory((size_t)size, mem_ptr);
}

jvmtiError jvmti_Deallocate(UNUSED Env *env, unsigned char *mem) {
    free(mem);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetPhase(Env *env, jvmtiPhase *phase_ptr) {
    *phase_ptr = env_phase(env);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_DisposeEnvironment(Env *env) {
    env->disposed = true;
    events_dispose(env);
    memset(&env->capabilities, 0, sizeof env->capabilities);
    events_refresh();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetEnvironmentLocalStorage(Env *env, const void *data) {
    env->local_storage = data;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetEnvironmentLocalStorage(Env *env, void **data_ptr) {
    *data_ptr = (void *)env->local_storage;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetVersionNumber(UNUSED Env *env, jint *version_ptr) {
    *version_ptr = JVMTI_VERSION_INTERFACE_JVMTI | settings.spec_version
                                                       << JVMTI_VERSION_SHIFT_MAJOR;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetErrorName(UNUSED Env *env, jvmtiError error, char **name_ptr) {
    const char *name = error_name(error);
    return name ? give_text(name, name_ptr) : JVMTI_ERROR_ILLEGAL_ARGUMENT;
}

jvmtiError jvmti_SetVerboseFlag(UNUSED Env *env, jvmtiVerboseFlag flag, jboolean value) {
    switch (flag) {
    case JVMTI_VERBOSE_OTHER: break; // this VM has no other topic
    case JVMTI_VERBOSE_GC: verbose.gc = value; break;
    case JVMTI_VERBOSE_CLASS: verbose.classes = value; break;
    case JVMTI_VERBOSE_JNI: verbose.jni = value; break;
    default: return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetJLocationFormat(UNUSED Env *env, jvmtiJlocationFormat *format_ptr) {
    *format_ptr = JVMTI_JLOCATION_JVMBCI;
    return JVMTI_ERROR_NONE;
}
