// The native half of programs/damage/Confusion.java: what only damaged bytecode could do in Java.
#include <jni.h>
#include <stdlib.h>
#include <string.h>

#define JNI(function, ...) (*jni)->function(jni, ##__VA_ARGS__)

enum { MAX_ARGUMENTS = 255 };

JNIEXPORT jobject JNICALL Java_damage_Confusion_allocate(JNIEnv *jni, jclass own, jclass class) {
    (void)own;
    return JNI(AllocObject, class);
}

// `kinds` has a descriptor's first letter for each parameter. The result is dropped unless it is a
// reference. A NULL receiver means a static method.
JNIEXPORT jobject JNICALL Java_damage_Confusion_call(JNIEnv *jni, jclass own, jobject member,
                                                     jobject receiver, jbyteArray kinds,
                                                     jobjectArray references, jlongArray numbers) {
    jbyte kind[MAX_ARGUMENTS];
    jlong number[MAX_ARGUMENTS];
    jvalue values[MAX_ARGUMENTS];
    jsize count = JNI(GetArrayLength, kinds);
    JNI(GetByteArrayRegion, kinds, 0, count, kind);
    JNI(GetLongArrayRegion, numbers, 0, count, number);
    for (jsize i = 0; i < count; i++) {
        values[i].j = number[i];
        if (kind[i] == 'L') values[i].l = JNI(GetObjectArrayElement, references, i);
    }
    jmethodID method = JNI(FromReflectedMethod, member);
    if (receiver) return JNI(CallObjectMethodA, receiver, method, values);
    return JNI(CallStaticObjectMethodA, own, method, values);
}
