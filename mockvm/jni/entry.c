#include "jni/entry.h"

#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "threads/suspension.h"
#include "util/report.h"

static Map lent_memory;

void jni_enter(JniCall *call, const char *name, bool allows_exception) {
    *call = (JniCall){.name = name, .entered = sched_enter_vm()};
    call->self = thread_current();
    if (!call->self) misuse(call, "the calling thread is not attached to the VM");
    Context *context = call->context = &call->self->context;
    sched_switch_point();
    thread_checkpoint(call->self);
    if (allows_exception || !context->exception) return;
    call->set_aside = take_exception(context);
    hold_variable(&call->held, context, &call->set_aside);
}

void jni_leave(JniCall *call) {
    if (call->set_aside) {
        release_held(&call->held);
        if (!call->context->exception) call->context->exception = call->set_aside;
    }
    if (call->entered) sched_leave_vm();
}

void misuse(const JniCall *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    Symbol message = symbol(text);
    free(text);
    const Frame *top = call->context ? call->context->top : NULL;
    if (top) message = symbol_format("%s (in %s)", message, method_title(top->method));
    report("JNI error in %s: %s", call->name, message);
    if (native_watch.locate_error) native_watch.locate_error(call->name);
    exit_at_once(EXIT_FAILURE);
}

Object *object_or_null(const JniCall *call, jobject reference) {
    Object *object = dereference(reference);
    if (!object && reference && reference_type(reference) == JNIInvalidRefType)
        misuse(call, "%p is no reference, or one that is no longer valid", (void *)reference);
    return object;
}

Object *object_argument(const JniCall *call, jobject reference) {
    Object *object = object_or_null(call, reference);
    if (!object) misuse(call, "an object is needed, and the reference is null");
    return object;
}

Object *instance_argument(const JniCall *call, jobject reference, const Class *class) {
    Object *object = object_argument(call, reference);
    if (!is_instance(object, class))
        misuse(call, "an instance of %s is needed, and not one of %s", class_java_name(class),
               class_java_name(object->class));
    return object;
}

Class *class_argument(const JniCall *call, jclass reference) {
    Class *class = class_of_mirror(instance_argument(call, reference, library.class));
    if (!class) misuse(call, "the Class object stands for no class");
    return class;
}

Method *method_argument(const JniCall *call, jmethodID id) {
    Method *method = method_of_id(id);
    if (method) return method;
    const Method *husk = unloaded_method_of_id(id);
    if (husk) misuse(call, "the class of the method %s has been unloaded", method_title(husk));
    misuse(call, "%p is no method id", (void *)id);
}

Field *field_argument(const JniCall *call, jfieldID id) {
    Field *field = field_of_id(id);
    if (field) return field;
    const Field *husk = unloaded_field_of_id(id);
    if (husk)
        misuse(call, "the class of the field %s.%s has been unloaded", class_java_name(husk->class),
               husk->name);
    misuse(call, "%p is no field id", (void *)id);
}

void require_pointer(const JniCall *call, const void *pointer, const char *what) {
    if (!pointer) misuse(call, "%s is NULL", what);
}

Value from_jvalue(const JniCall *call, jvalue value, char type) {
    switch (type) {
    case 'V': return VOID_VALUE;
    case 'Z': return INT_VALUE(value.z != 0);
    case 'B': return INT_VALUE(value.b);
    case 'C': return INT_VALUE(value.c);
    case 'S': return INT_VALUE(value.s);
    case 'I': return INT_VALUE(value.i);
    case 'J': return LONG_VALUE(value.j);
    case 'F': return FLOAT_VALUE(value.f);
    case 'D': return DOUBLE_VALUE(value.d);
    default: return REF_VALUE(object_or_null(call, value.l));
    }
}

bool check_region(const JniCall *call, const char *exception, jsize start, jsize count,
                  jsize length) {
    if (start >= 0 && count >= 0 && start <= length - count) return true;
    throw_new(call->context, exception, "Region %d..%lld out of bounds for length %d", start,
              (long long)start + count, length);
    return false;
}

jobject give_instance(const JniCall *call, Class *class) {
    if (!class->version || class->access & (ACC_ABSTRACT | ACC_INTERFACE) ||
        class == library.class) {
        throw_new(call->context, "java/lang/InstantiationException", "%s", class_java_name(class));
        return NULL;
    }
    if (!initialize_class(call->context, class)) return NULL;
    return new_local(call->self, allocate_object(call->context, class));
}

void *lend(void *memory, jboolean *is_copy) {
    if (is_copy) *is_copy = JNI_TRUE;
    map_put(&lent_memory, memory, memory);
    return memory;
}

void require_lent(const JniCall *call, const void *memory) {
    if (!memory || !map_get(&lent_memory, memory))
        misuse(call, "%p did not come from JNI, or has been released already", memory);
}

void take_back(const JniCall *call, const void *memory) {
    require_lent(call, memory);
    free(map_remove(&lent_memory, memory));
}
