// Prints each stage of its life with the phase. With the option "fail" it refuses to load.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

static jvmtiEnv *jvmti;

static void tell(const char *stage) {
    jvmtiPhase phase = 0;
    (*jvmti)->GetPhase(jvmti, &phase);
    printf("%s in %s\n", stage,
           phase == JVMTI_PHASE_ONLOAD  ? "onload"
           : phase == JVMTI_PHASE_START ? "start"
           : phase == JVMTI_PHASE_LIVE  ? "live"
           : phase == JVMTI_PHASE_DEAD  ? "dead"
                                        : "another phase");
    fflush(stdout);
}

static void JNICALL on_start(jvmtiEnv *env, JNIEnv *jni) {
    tell(env == jvmti && jni ? "VMStart" : "a bad VMStart");
}

static void JNICALL on_init(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    tell(env == jvmti && jni && thread ? "VMInit" : "a bad VMInit");
}

static void JNICALL on_death(jvmtiEnv *env, JNIEnv *jni) {
    tell(env == jvmti && jni ? "VMDeath" : "a bad VMDeath");
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    if (strcmp(options, "fail") == 0) return 5;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    printf("options [%s]\n", options);
    tell("OnLoad");
    jvmtiEventCallbacks callbacks = {.VMStart = on_start, .VMInit = on_init, .VMDeath = on_death};
    return (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) ||
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_START, NULL) ||
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL) ||
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, NULL);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm) {
    (void)vm;
    tell("OnUnload");
}
