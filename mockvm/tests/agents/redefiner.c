// Gives verified.Moments the function RedefineClasses.
#include <jvmti.h>

static jvmtiEnv *jvmti;

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    static const jvmtiCapabilities wanted = {.can_redefine_classes = 1};
    return (*jvmti)->AddCapabilities(jvmti, &wanted);
}

JNIEXPORT jint JNICALL Java_verified_Moments_redefine(JNIEnv *jni, jclass moments, jclass class,
                                                      jbyteArray file) {
    (void)moments;
    jbyte *bytes = (*jni)->GetByteArrayElements(jni, file, NULL);
    jvmtiClassDefinition definition = {class, (*jni)->GetArrayLength(jni, file),
                                       (unsigned char *)bytes};
    jvmtiError error = (*jvmti)->RedefineClasses(jvmti, 1, &definition);
    (*jni)->ReleaseByteArrayElements(jni, file, bytes, JNI_ABORT);
    return (jint)error;
}
