// Prints the capabilities that a new environment is not offered, each as the number of its bit in
// jvmtiCapabilities. Given such a number as its options, it also adds that one and gives it up.
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>

enum { CAPABILITY_COUNT = 45 };

static jint start(JavaVM *vm, const char *moment, const char *options) {
    jvmtiEnv *jvmti;
    jvmtiCapabilities offered = {0}, wanted = {0};
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK ||
        (*jvmti)->GetPotentialCapabilities(jvmti, &offered))
        return JNI_ERR;
    printf("%s withheld:", moment);
    for (int bit = 0; bit < CAPABILITY_COUNT; bit++) {
        if (!(((unsigned char *)&offered)[bit / 8] >> bit % 8 & 1)) printf(" %d", bit);
    }
    putchar('\n');
    if (options && *options) {
        long bit = strtol(options, NULL, 10);
        ((unsigned char *)&wanted)[bit / 8] = 1 << bit % 8;
        printf("%s error: %d\n", moment, (int)(*jvmti)->AddCapabilities(jvmti, &wanted));
        (*jvmti)->RelinquishCapabilities(jvmti, &wanted);
    }
    fflush(stdout);
    return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    return start(vm, "OnLoad", options);
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    return start(vm, "OnAttach", options);
}
