// The Force Early Return group.
#include "jvmti/frame_access.h"
#include "jvmti/functions.h"

static jvmtiError force_return(jthread reference, Kind kind, Value result) {
    Thread *thread;
    Frame *frame;
    TRY(get_still_thread(reference, &thread));
    TRY(get_frame_to_leave(thread, settings.choices.virtual_early_return, &frame));
    const Method *method = frame->method;
    if (method->result_kind != kind) return JVMTI_ERROR_TYPE_MISMATCH;
    if (kind == KIND_REFERENCE &&
        !fits_type(result.ref, descriptor_result(method->descriptor), method))
        return JVMTI_ERROR_TYPE_MISMATCH;
    context_request_return(&thread->context, value_narrow(result, method->result_type));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_ForceEarlyReturnObject(Env *env UNUSED, jthread thread, jobject value) {
    Value result;
    TRY(get_reference_value(value, &result));
    return force_return(thread, KIND_REFERENCE, result);
}

jvmtiError jvmti_ForceEarlyReturnInt(Env *env UNUSED, jthread thread, jint value) {
    return force_return(thread, KIND_INT, INT_VALUE(value));
}

jvmtiError jvmti_ForceEarlyReturnLong(Env *env UNUSED, jthread thread, jlong value) {
    return force_return(thread, KIND_LONG, LONG_VALUE(value));
}

jvmtiError jvmti_ForceEarlyReturnFloat(Env *env UNUSED, jthread thread, jfloat value) {
    return force_return(thread, KIND_FLOAT, FLOAT_VALUE(value));
}

jvmtiError jvmti_ForceEarlyReturnDouble(Env *env UNUSED, jthread thread, jdouble value) {
    return force_return(thread, KIND_DOUBLE, DOUBLE_VALUE(value));
}

jvmtiError jvmti_ForceEarlyReturnVoid(Env *env UNUSED, jthread thread) {
    return force_return(thread, KIND_NONE, VOID_VALUE);
}
