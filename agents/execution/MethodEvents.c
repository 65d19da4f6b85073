// The trace logs entries and exits; these are the native methods among them.
#include "support/gate.h"
#include "support/trace.h"

NATIVE(jint, MethodEvents_00024Traced_nativeInt) {
    return -123456789;
}

NATIVE(jlong, MethodEvents_00024Traced_nativeLong) {
    return 0x1122334455667788;
}

NATIVE(jdouble, MethodEvents_00024Traced_nativeDouble) {
    return 4294967296.25;
}

NATIVE(jobject, MethodEvents_00024Traced_nativeObject, jobject value) {
    return value;
}

NATIVE(void, MethodEvents_00024Traced_nativeCall) {
    jmethodID callee = find_method(klass, "i");
    if (callee) JNI(CallStaticIntMethod, klass, callee, 5);
}

NATIVE(void, MethodEvents_00024Traced_nativeCallEmpty) {
    jmethodID callee = find_method(klass, "v");
    if (callee) JNI(CallStaticVoidMethod, klass, callee);
}

NATIVE(void, MethodEvents_00024Traced_nativeThrow, jthrowable thrown) {
    JNI(Throw, thrown);
}

ON_LOAD {
    WANT(.can_generate_method_entry_events = 1, .can_generate_method_exit_events = 1);
    use_trace();
}
