#include "jvmti/upcalls.h"

#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"

static jvmtiError run(Class *class, Method *method, const Value *arguments, Value *result) {
    Context *context = &thread_current()->context;
    if (initialize_class(context, class) && method) {
        Value value = call_method(context, method, arguments);
        if (result) *result = value;
    }
    return take_exception(context) ? JVMTI_ERROR_INTERNAL : JVMTI_ERROR_NONE;
}

jvmtiError upcall(Method *method, const Value *arguments, Value *result) {
    return run(method->class, method, arguments, result);
}

jvmtiError initialize_for_agent(Class *class) {
    return run(class, NULL, NULL, NULL);
}
