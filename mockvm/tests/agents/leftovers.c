// The native half of Leftovers.java.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

#define UNUSED __attribute__((unused))

static jvmtiEnv *jvmti;
static jmethodID method;
static jfieldID field;

JNIEXPORT void JNICALL Java_Leftovers_storeIds(JNIEnv *jni, jclass host UNUSED, jclass type) {
    method = (*jni)->GetMethodID(jni, type, "run", "()V");
    field = (*jni)->GetStaticFieldID(jni, type, "count", "I");
    // Both are still set when the class goes, and when the environment is disposed.
    (*jvmti)->SetBreakpoint(jvmti, method, 0);
    (*jvmti)->SetFieldAccessWatch(jvmti, type, field);
}

JNIEXPORT void JNICALL Java_Leftovers_useIds(JNIEnv *jni, jclass host, jstring way) {
    const char *name = (*jni)->GetStringUTFChars(jni, way, NULL);
    if (strcmp(name, "jni-method") == 0) (*jni)->CallVoidMethod(jni, host, method);
    if (strcmp(name, "jni-field") == 0) (*jni)->GetStaticIntField(jni, host, field);
    (*jni)->ReleaseStringUTFChars(jni, way, name);
    jint modifiers = 0;
    printf("%d", (*jvmti)->GetFieldModifiers(jvmti, host, field, &modifiers));
    printf(" %d", (*jvmti)->ClearBreakpoint(jvmti, method, 0));
    printf(" %d\n", (*jvmti)->DisposeEnvironment(jvmti));
    fflush(stdout);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options UNUSED, void *reserved UNUSED) {
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    static const jvmtiCapabilities wanted = {.can_generate_breakpoint_events = 1,
                                             .can_generate_field_access_events = 1};
    return (*jvmti)->AddCapabilities(jvmti, &wanted);
}
