// Prints how it is started and stopped. The option "refuse" makes it fail to start.
#include <jvmti.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static jvmtiEnv *jvmti;

static void say(const char *moment, const char *detail) {
    jvmtiPhase phase = 0;
    (*jvmti)->GetPhase(jvmti, &phase);
    printf("%s: phase %d, %s\n", moment, (int)phase, detail);
    fflush(stdout);
}

static void JNICALL on_death(jvmtiEnv *env, JNIEnv *jni) {
    (void)env;
    say("VMDeath", jni ? "with JNI" : "without JNI");
}

static jint start(JavaVM *vm, const char *moment, const char *options) {
    if (strcmp(options, "refuse") == 0) return JNI_ERR;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    jvmtiEventCallbacks callbacks = {.VMDeath = on_death};
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, NULL);
    jlong nanos = 0;
    (*jvmti)->GetTime(jvmti, &nanos);
    JNIEnv *jni;
    bool attached = (*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_10) == JNI_OK;
    char detail[200];
    snprintf(detail, sizeof detail, "second %d, options '%s', %s", (int)(nanos / 1000000000),
             options, attached ? "attached" : "unattached");
    say(moment, detail);
    return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    return start(vm, "Agent_OnLoad", options);
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    return start(vm, "Agent_OnAttach", options);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm) {
    (void)vm;
    say("Agent_OnUnload", "done");
}
