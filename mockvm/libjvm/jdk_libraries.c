// What a JDK's own native libraries want of libjvm.so, beyond JNI and JVMTI.
#include <jni.h>

// The JDWP agent of JDK 25 asks, to know whether its transport is a library of its own.
JNIEXPORT jboolean JNICALL JVM_IsStaticallyLinked(void);

JNIEXPORT jboolean JNICALL JVM_IsStaticallyLinked(void) {
    return JNI_FALSE;
}
