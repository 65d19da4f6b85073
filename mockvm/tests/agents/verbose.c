// Sets the verbose flag whose number is its option, and lets programs/hosts/Verbose.java clear it.
#include <jvmti.h>
#include <stdlib.h>

static jvmtiEnv *jvmti;
static jvmtiVerboseFlag flag;

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    flag = (jvmtiVerboseFlag)strtol(options, NULL, 10);
    return (jint)(*jvmti)->SetVerboseFlag(jvmti, flag, JNI_TRUE);
}

JNIEXPORT void JNICALL Java_Verbose_clear(JNIEnv *jni, jclass own) {
    (void)jni;
    (void)own;
    (*jvmti)->SetVerboseFlag(jvmti, flag, JNI_FALSE);
}
