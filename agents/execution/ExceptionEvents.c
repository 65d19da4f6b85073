// The trace logs throws and catches; these are the native methods that take part.
#include "support/gate.h"
#include "support/trace.h"

static void call_thrower(JNIEnv *jni, jclass traced, jthrowable thrown) {
    jmethodID thrower = find_method(traced, "thrower");
    if (thrower) JNI(CallStaticVoidMethod, traced, thrower, thrown);
}

NATIVE(void, ExceptionEvents_00024Traced_nativeThrow, jthrowable thrown) {
    JNI(Throw, thrown);
}

NATIVE(void, ExceptionEvents_00024Traced_nativeThrowAndClear, jthrowable thrown) {
    JNI(Throw, thrown);
    JNI(ExceptionClear);
}

NATIVE(void, ExceptionEvents_00024Traced_nativeCallAndClear, jthrowable thrown) {
    call_thrower(jni, klass, thrown);
    JNI(ExceptionClear);
}

NATIVE(void, ExceptionEvents_00024Traced_nativeCall, jthrowable thrown) {
    call_thrower(jni, klass, thrown);
}

ON_LOAD {
    if (NEED(.can_generate_exception_events = 1)) use_trace();
}
