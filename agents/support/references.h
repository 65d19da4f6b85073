// The arrays of local references that many functions return.
#ifndef SUPPORT_REFERENCES_H
#define SUPPORT_REFERENCES_H

#include "support/agent.h"

typedef struct {
    jint count;
    jobject *items;
} References;

static inline int occurrences(JNIEnv *jni, References list, jobject wanted) {
    int found = 0;
    for (jint i = 0; i < list.count; i++)
        found += JNI(IsSameObject, list.items[i], wanted);
    return found;
}

static inline void release(JNIEnv *jni, References list) {
    for (jint i = 0; i < list.count; i++)
        JNI(DeleteLocalRef, list.items[i]);
    deallocate((void *)list.items);
}

#endif
