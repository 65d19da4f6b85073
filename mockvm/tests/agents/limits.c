// The native half of programs/limits/Limits.java.
#include <jvmti.h>

#define JNI(function, ...) (*jni)->function(jni, __VA_ARGS__)

static jvmtiEnv *jvmti;
static jrawMonitorID monitors[2];

static void call(JNIEnv *jni, jclass own, const char *name) {
    jmethodID method = JNI(GetStaticMethodID, own, name, "()V");
    JNI(CallStaticVoidMethod, own, method);
}

JNIEXPORT void JNICALL Java_limits_Limits_nativeRecursion(JNIEnv *jni, jclass own) {
    call(jni, own, "callBack");
}

JNIEXPORT void JNICALL Java_limits_Limits_localReferences(JNIEnv *jni, jclass own) {
    for (;;)
        JNI(NewLocalRef, own);
}

JNIEXPORT void JNICALL Java_limits_Limits_enterRawMonitors(JNIEnv *jni, jclass own,
                                                           jboolean reversed) {
    (*jvmti)->RawMonitorEnter(jvmti, monitors[reversed]);
    call(jni, own, "meet");
    (*jvmti)->RawMonitorEnter(jvmti, monitors[!reversed]);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
    (*jvmti)->CreateRawMonitor(jvmti, "first", &monitors[0]);
    return (*jvmti)->CreateRawMonitor(jvmti, "second", &monitors[1]);
}
