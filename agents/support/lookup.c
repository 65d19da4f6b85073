#include "support/lookup.h"

#include <string.h>

#include "support/agent.h"
#include "support/names.h"
#include "support/transcript.h"

enum { MAX_FRAMES = 128 };

jmethodID find_method(jclass klass, const char *name) {
    jint count = 0;
    jmethodID *methods = NULL;
    if (!REQUIRE(JVMTI(GetClassMethods, klass, &count, &methods))) return NULL;
    jmethodID found = NULL;
    for (jint i = 0; i < count && !found; i++)
        if (strcmp(method_name(methods[i]).s, name) == 0) found = methods[i];
    deallocate((void *)methods);
    if (!found) blocked("", "%s has no method %s", class_name(klass).s, name);
    return found;
}

jint find_frame(jthread thread, const char *method) {
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint count = 0;
    if (!REQUIRE(JVMTI(GetStackTrace, thread, 0, MAX_FRAMES, frames, &count))) return -1;
    for (jint depth = 0; depth < count; depth++)
        if (strcmp(method_name(frames[depth].method).s, method) == 0) return depth;
    blocked("", "the stack has no frame of %s", method);
    return -1;
}

static jfieldID find_field(JNIEnv *jni, jobject object, const char *name, const char *signature) {
    jclass klass = JNI(GetObjectClass, object);
    jfieldID field = JNI(GetFieldID, klass, name, signature);
    JNI(DeleteLocalRef, klass);
    return no_exception(jni) ? field : NULL;
}

jobject object_field(JNIEnv *jni, jobject object, const char *name, const char *signature) {
    jfieldID field = find_field(jni, object, name, signature);
    return field ? JNI(GetObjectField, object, field) : NULL;
}

jint int_field(JNIEnv *jni, jobject object, const char *name) {
    jfieldID field = find_field(jni, object, name, "I");
    return field ? JNI(GetIntField, object, field) : 0;
}

Text to_string(JNIEnv *jni, jobject object) {
    if (!object) return text("null");
    jclass klass = JNI(GetObjectClass, object);
    jmethodID method = JNI(GetMethodID, klass, "toString", "()Ljava/lang/String;");
    JNI(DeleteLocalRef, klass);
    jstring string = method ? JNI(CallObjectMethod, object, method) : NULL;
    if (!no_exception(jni)) return text("<exception>");
    Text result = string_text(jni, string);
    JNI(DeleteLocalRef, string);
    return result;
}

// By name, because FindClass may run a class loader, and so raise events inside a callback.
bool is_instance(JNIEnv *jni, jobject object, const char *name) {
    bool found = false;
    jclass klass = object ? JNI(GetObjectClass, object) : NULL;
    while (klass) {
        found = strcmp(class_name(klass).s, name) == 0;
        jclass super = found ? NULL : JNI(GetSuperclass, klass);
        JNI(DeleteLocalRef, klass);
        klass = super;
    }
    return found;
}

bool is_carrier(JNIEnv *jni, jthread thread) {
    return is_instance(jni, thread, "java/util/concurrent/ForkJoinWorkerThread");
}

jthread find_carrier(JNIEnv *jni) {
    jint count = 0;
    jthread *threads = NULL;
    if (!REQUIRE(JVMTI(GetAllThreads, &count, &threads))) return NULL;
    jthread carrier = NULL;
    for (jint i = 0; i < count; i++) {
        if (!carrier && is_carrier(jni, threads[i]))
            carrier = threads[i];
        else
            JNI(DeleteLocalRef, threads[i]);
    }
    deallocate((void *)threads);
    return carrier;
}

// Why the checks of carriers are unsupported, as gate.Threads words it; NULL if they are not.
static jstring lack_of_carriers(JNIEnv *jni) {
    jclass threads = JNI(FindClass, "gate/Threads");
    if (!no_exception(jni)) return NULL;
    jmethodID method = find_method(threads, "lackOfCarriers");
    jstring reason = method ? JNI(CallStaticObjectMethod, threads, method) : NULL;
    bool has_answered = no_exception(jni);
    JNI(DeleteLocalRef, threads);
    return has_answered ? reason : NULL;
}

jthread need_carrier(JNIEnv *jni, const char *id) {
    jthread carrier = find_carrier(jni);
    if (carrier) return carrier;
    jstring reason = lack_of_carriers(jni);
    if (reason)
        leave_out(id, "%s", string_text(jni, reason).s);
    else
        blocked(id, "no live thread is a carrier");
    JNI(DeleteLocalRef, reason);
    return NULL;
}

NATIVE(jobject, gate_Threads_needCarrier, jstring id) {
    return need_carrier(jni, string_text(jni, id).s);
}
