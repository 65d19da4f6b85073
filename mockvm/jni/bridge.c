// Calls a native method's code through libffi.
#include <ffi.h>

#include "jni/entry.h"
#include "jni/natives.h"
#include "model/ffi_types.h"
#include "runtime/members.h"
#include "util/report.h"

// The JNIEnv, and the receiver or the class.
#define LEADING_ARGUMENTS 2

typedef struct {
    ffi_cif interface;
    ffi_type *types[];
} Bridge;

static Bridge *bridge_of(Method *method) {
    if (method->native_bridge) return method->native_bridge;
    size_t most = LEADING_ARGUMENTS + (size_t)method->argument_slots;
    Bridge *bridge = must_calloc(1, sizeof(Bridge) + most * sizeof(ffi_type *));
    unsigned count = 0;
    while (count < LEADING_ARGUMENTS)
        bridge->types[count++] = &ffi_type_pointer;
    FOR_EACH_PARAMETER(type, method->descriptor) bridge->types[count++] = ffi_type_of(*type);
    if (ffi_prep_cif(&bridge->interface, FFI_DEFAULT_ABI, count, ffi_type_of(method->result_type),
                     bridge->types) != FFI_OK)
        fatal("libffi cannot call %s", method_title(method));
    return method->native_bridge = bridge;
}

static void convert_arguments(Thread *self, const Frame *frame, jvalue *values) {
    const Method *method = frame->method;
    const Value *slot = frame->slots;
    Object *receiver = method->access & ACC_STATIC ? method->class->mirror : slot++->ref;
    values++->l = (jobject)jni_env();
    values++->l = new_local(self, receiver);
    FOR_EACH_PARAMETER(type, method->descriptor) {
        *values++ = to_jvalue(self, *slot, *type);
        slot += kind_width(kind_of(*type));
    }
}

// libffi widens a narrow result to a whole word, which is then read by its first bytes.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(jvalue) >= sizeof(ffi_arg),
               "a result must fit a jvalue");

Value call_native(Context *context, Frame *frame) {
    Thread *self = thread_of_context(context);
    Method *method = frame->method;
    if (!method->native_code && !bind_by_name(context, method)) return VOID_VALUE;
    void *code = method->native_code;
    ffi_cif *interface = &bridge_of(method)->interface;

    LocalMark mark = push_locals(self);
    jvalue values[interface->nargs], returned = {.j = 0};
    void *pointers[interface->nargs];
    convert_arguments(self, frame, values);
    for (unsigned at = 0; at < interface->nargs; at++)
        pointers[at] = &values[at];

    begin_native(self);
    ffi_call(interface, FFI_FN(code), &returned, pointers);
    end_native(self);

    JniCall call = {.name = "the result of a native method", .self = self, .context = context};
    Value result =
        context->exception ? VOID_VALUE : from_jvalue(&call, returned, method->result_type);
    pop_locals(self, mark);
    return result;
}
