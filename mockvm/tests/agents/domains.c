// The native half of Domains.java.
#include <jvmti.h>

#define UNUSED __attribute__((unused))

static jvmtiEnv *jvmti;

static jint JNICALL count_domain(jvmtiHeapReferenceKind kind,
                                 const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                                 jlong referrer_class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                 jlong *referrer_tag UNUSED, jint length UNUSED, void *count) {
    *(jint *)count += kind == JVMTI_HEAP_REFERENCE_PROTECTION_DOMAIN && *tag;
    return 0;
}

JNIEXPORT jint JNICALL Java_Domains_countReferences(JNIEnv *jni UNUSED, jclass domains UNUSED,
                                                    jclass from, jobject domain) {
    jint count = 0;
    jvmtiHeapCallbacks callbacks = {.heap_reference_callback = count_domain};
    (*jvmti)->SetTag(jvmti, domain, 1);
    (*jvmti)->FollowReferences(jvmti, 0, NULL, from, &callbacks, &count);
    return count;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options UNUSED, void *reserved UNUSED) {
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    static const jvmtiCapabilities wanted = {.can_tag_objects = 1};
    return (*jvmti)->AddCapabilities(jvmti, &wanted);
}
