// Reading the arrays of references that the thread functions return.
#ifndef THREADS_THREAD_LISTS_H
#define THREADS_THREAD_LISTS_H

#include "support/gate.h"
#include "support/references.h"

// Prints how often GetAllThreads lists the thread.
static inline void check_listed(JNIEnv *jni, const char *id, jthread thread) {
    References all = {0};
    if (CHECK(id, JVMTI(GetAllThreads, &all.count, &all.items), "%d",
              occurrences(jni, all, thread)))
        release(jni, all);
}

// Prints how often the thread is among the children of the group.
static inline void check_in_group(JNIEnv *jni, const char *id, jthreadGroup group, jthread thread) {
    References threads = {0};
    References groups = {0};
    if (!CHECK(id,
               JVMTI(GetThreadGroupChildren, group, &threads.count, &threads.items, &groups.count,
                     &groups.items),
               "%d", occurrences(jni, threads, thread)))
        return;
    release(jni, threads);
    release(jni, groups);
}

// What a Java getter of the object returns, or NULL with the scope blocked.
static inline jobject call_getter(JNIEnv *jni, jobject object, const char *name,
                                  const char *signature) {
    jmethodID getter = JNI(GetMethodID, JNI(GetObjectClass, object), name, signature);
    jobject result = getter ? JNI(CallObjectMethod, object, getter) : NULL;
    return no_exception(jni) ? result : NULL;
}

static inline jthreadGroup java_group(JNIEnv *jni, jthread thread) {
    return call_getter(jni, thread, "getThreadGroup", "()Ljava/lang/ThreadGroup;");
}

#endif
