// The natives of Recorded: the recording's extension functions, and what only an agent can do.
#include <jvmti.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define NATIVE(type, name, ...)                  \
    JNIEXPORT type JNICALL Java_Recorded_##name( \
        __attribute__((unused)) JNIEnv *jni, __attribute__((unused)) jclass klass, ##__VA_ARGS__)

static jvmtiEnv *jvmti;
static jvmtiExtensionFunction exclude, include, is_excluded, rotate;

NATIVE(jint, exclude, jobject thread) {
    return exclude(jvmti, thread);
}

NATIVE(jint, include, jobject thread) {
    return include(jvmti, thread);
}

// The error, or else 0 or 1.
NATIVE(jint, isExcluded, jobject thread, jboolean has_room) {
    jboolean result = JNI_FALSE;
    jvmtiError error = is_excluded(jvmti, thread, has_room ? &result : NULL);
    return error ? (jint)error : result;
}

NATIVE(jint, rotate) {
    return rotate(jvmti);
}

NATIVE(jint, suspend, jthread thread) {
    return (*jvmti)->SuspendThread(jvmti, thread);
}

NATIVE(jint, resume, jthread thread) {
    return (*jvmti)->ResumeThread(jvmti, thread);
}

NATIVE(void, forceCollection) {
    (*jvmti)->ForceGarbageCollection(jvmti);
}

NATIVE(void, pinned, jobject body) {
    jclass runnable = (*jni)->FindClass(jni, "java/lang/Runnable");
    (*jni)->CallVoidMethod(jni, body, (*jni)->GetMethodID(jni, runnable, "run", "()V"));
}

NATIVE(void, raise, jint number) {
    raise(number);
}

NATIVE(void, forkAndExit) {
    pid_t child = fork();
    if (child == 0) exit(0);
    waitpid(child, NULL, 0);
}

static void JNICALL on_virtual_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    (void)env;
    (void)jni;
    (void)thread;
}

static void find_functions(void) {
    jint count = 0;
    jvmtiExtensionFunctionInfo *all = NULL;
    (*jvmti)->GetExtensionFunctions(jvmti, &count, &all);
    for (jvmtiExtensionFunctionInfo *info = all; count-- > 0; info++) {
        if (strcmp(info->id, "mockvm.recording.ExcludeThread") == 0) exclude = info->func;
        if (strcmp(info->id, "mockvm.recording.IncludeThread") == 0) include = info->func;
        if (strcmp(info->id, "mockvm.recording.IsThreadExcluded") == 0) is_excluded = info->func;
        if (strcmp(info->id, "mockvm.recording.Rotate") == 0) rotate = info->func;
        for (jint i = 0; i < info->param_count; i++)
            (*jvmti)->Deallocate(jvmti, (void *)info->params[i].name);
        void *parts[] = {info->params, info->errors, info->short_description, info->id};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            (*jvmti)->Deallocate(jvmti, parts[i]);
    }
    (*jvmti)->Deallocate(jvmti, (void *)all);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options;
    (void)reserved;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_21) != JNI_OK) return JNI_ERR;
    find_functions();
    if (!exclude || !include || !is_excluded || !rotate) return JNI_ERR;
    jvmtiCapabilities wanted = {.can_suspend = 1, .can_support_virtual_threads = 1};
    jvmtiEventCallbacks callbacks = {.VirtualThreadEnd = on_virtual_thread_end};
    (*jvmti)->AddCapabilities(jvmti, &wanted);
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VIRTUAL_THREAD_END,
                                              NULL);
}
