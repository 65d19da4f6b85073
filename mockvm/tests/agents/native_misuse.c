// The native half of programs/misuse/NativeMisuse.java: one mistake for each name.
#include <jni.h>
#include <pthread.h>
#include <string.h>

#define JNI(...) CALL(__VA_ARGS__)
#define CALL(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define WHEN(name) if (strcmp(mistake, name) == 0)

static char mistake[64];
static jobject kept_local;

static void *use_unattached(void *argument) {
    JNIEnv *jni = argument;
    JNI(GetVersion);
    return NULL;
}

static void misuse_references(JNIEnv *jni, jstring text) {
    jobject deleted = JNI(NewGlobalRef, text);
    JNI(DeleteGlobalRef, deleted);
    // This one takes the place of the deleted one.
    jobject global = JNI(NewGlobalRef, text);
    WHEN("deleted-global") JNI(GetStringLength, deleted);
    WHEN("stale-local") JNI(GetStringLength, kept_local);
    WHEN("made-up-reference") JNI(GetObjectClass, (jobject)mistake);
    WHEN("null-object") JNI(GetObjectClass, NULL);
    WHEN("delete-as-local") JNI(DeleteLocalRef, global);
    WHEN("not-a-class") JNI(GetSuperclass, text);
    WHEN("not-an-array") JNI(GetArrayLength, text);
    WHEN("other-array") JNI(GetLongArrayElements, JNI(NewByteArray, 1), NULL);
    WHEN("null-buffer") JNI(GetByteArrayRegion, JNI(NewByteArray, 1), 0, 1, NULL);
    WHEN("foreign-release") JNI(ReleaseStringUTFChars, text, mistake);
    JNI(DeleteGlobalRef, global);
}

static void misuse_ids(JNIEnv *jni, jclass own, jstring text) {
    jfieldID field = JNI(GetFieldID, own, "count", "I");
    jmethodID method = JNI(GetMethodID, own, "size", "()I");
    WHEN("field-as-method") JNI(CallIntMethod, text, (jmethodID)field);
    WHEN("null-field") JNI(GetIntField, text, NULL);
    WHEN("other-holder") JNI(GetIntField, text, field);
    WHEN("other-receiver") JNI(CallIntMethod, text, method);
    WHEN("other-field-type") JNI(GetObjectField, JNI(AllocObject, own), field);
    WHEN("field-as-static") JNI(GetStaticIntField, own, field);
    WHEN("method-as-static") JNI(CallStaticIntMethod, own, method);
    WHEN("method-as-constructor") JNI(NewObject, own, method);
    WHEN("not-throwable") JNI(ThrowNew, own, "");
}

JNIEXPORT jobject JNICALL Java_NativeMisuse_commit(JNIEnv *jni, jclass own, jstring name) {
    JNI(GetStringUTFRegion, name, 0, JNI(GetStringLength, name), mistake);
    misuse_references(jni, name);
    misuse_ids(jni, own, name);
    WHEN("fatal-error") JNI(FatalError, "as asked");
    WHEN("pending-exception") {
        JNI(ThrowNew, JNI(FindClass, "java/lang/InternalError"), "still pending");
        JNI(CallIntMethod, JNI(AllocObject, own), JNI(GetMethodID, own, "size", "()I"));
    }
    pthread_t stranger;
    WHEN("unattached") {
        if (pthread_create(&stranger, NULL, use_unattached, jni) == 0) pthread_join(stranger, NULL);
    }
    WHEN("stale-result") return kept_local;
    kept_local = name;
    return NULL;
}
