// Prints the virtual time at which the VM ends. Nearly any change in a schedule changes it.
#include <jvmti.h>
#include <stdio.h>

static jvmtiEnv *jvmti;

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options;
    (void)reserved;
    return (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm) {
    (void)vm;
    jlong nanos = 0;
    if ((*jvmti)->GetTime(jvmti, &nanos) == JVMTI_ERROR_NONE)
        printf("ended at %lld\n", (long long)nanos);
}
