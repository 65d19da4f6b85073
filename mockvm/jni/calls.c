// Calling methods and constructors, in each of the three ways to pass arguments.
#include "runtime/calls.h"

#include "jni/entry.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/members.h"

typedef enum { CALL_VIRTUAL, CALL_NONVIRTUAL, CALL_STATIC, CALL_CONSTRUCTOR } Dispatch;

// What a function was asked to call, and with one of the two kinds of arguments.
typedef struct {
    Dispatch dispatch;
    jobject receiver;
    jclass class;
    jmethodID id;
    va_list *list;
    const jvalue *array;
} Invocation;

static jvalue next_listed(va_list *list, char type) {
    switch (type) {
    case 'Z': return (jvalue){.z = (jboolean)va_arg(*list, int)};
    case 'B': return (jvalue){.b = (jbyte)va_arg(*list, int)};
    case 'C': return (jvalue){.c = (jchar)va_arg(*list, int)};
    case 'S': return (jvalue){.s = (jshort)va_arg(*list, int)};
    case 'I': return (jvalue){.i = va_arg(*list, jint)};
    case 'J': return (jvalue){.j = va_arg(*list, jlong)};
    case 'F': return (jvalue){.f = (jfloat)va_arg(*list, double)};
    case 'D': return (jvalue){.d = va_arg(*list, double)};
    default: return (jvalue){.l = va_arg(*list, jobject)};
    }
}

static Value run(const JniCall *call, Invocation *what, Method *method, Object *receiver) {
    Value slots[method->argument_slots + 1];
    memset(slots, 0, sizeof slots);
    Value *slot = slots;
    if (receiver) slot++->ref = receiver;
    FOR_EACH_PARAMETER(type, method->descriptor) {
        if (!what->list) require_pointer(call, what->array, "the array of arguments");
        jvalue argument = what->list ? next_listed(what->list, *type) : *what->array++;
        *slot = from_jvalue(call, argument, *type);
        slot += kind_width(kind_of(*type));
    }
    bool selects =
        what->dispatch == CALL_VIRTUAL && !(method->access & ACC_PRIVATE) && method->name[0] != '<';
    return (selects ? call_virtual : call_method)(call->context, method, slots);
}

static jobject create(const JniCall *call, Invocation *what, Method *constructor) {
    Class *class = class_argument(call, what->class);
    if (strcmp(constructor->name, "<init>") != 0 || !is_assignable(class, constructor->class))
        misuse(call, "%s is no constructor of %s", method_title(constructor),
               class_java_name(class));
    jobject created = give_instance(call, class);
    if (created) run(call, what, constructor, dereference(created));
    if (!call->context->exception) return created;
    delete_reference(created);
    return NULL;
}

// False with an exception pending.
static bool find_receiver(const JniCall *call, const Invocation *what, const Method *method,
                          Object **receiver) {
    // The class adds nothing to the id, so only a reference that is not valid is refused.
    object_or_null(call, what->class);
    if (what->dispatch == CALL_STATIC) return initialize_class(call->context, method->class);
    if (!object_or_null(call, what->receiver)) {
        throw_null_pointer(call->context);
        return false;
    }
    *receiver = instance_argument(call, what->receiver, method->class);
    return true;
}

static jvalue invoke(const JniCall *call, Invocation *what, char wanted) {
    Method *method = method_argument(call, what->id);
    if (what->dispatch == CALL_CONSTRUCTOR) return (jvalue){.l = create(call, what, method)};
    bool is_static = method->access & ACC_STATIC;
    if (is_static != (what->dispatch == CALL_STATIC))
        misuse(call, "%s is %s", method_title(method), is_static ? "static" : "not static");
    Object *receiver = NULL;
    if (!find_receiver(call, what, method, &receiver)) return (jvalue){.j = 0};
    Value result = run(call, what, method, receiver);
    // Real VMs let a caller ask for the wrong type, and agents that drop the result do.
    if (call->context->exception || kind_of(wanted) != method->result_kind) result = VOID_VALUE;
    return to_jvalue(call->self, result, wanted);
}

static jvalue invoke_listed(const JniCall *call, Invocation *what, char wanted, va_list list) {
    va_list copy;
    va_copy(copy, list);
    what->list = &copy;
    jvalue result = invoke(call, what, wanted);
    what->list = NULL;
    va_end(copy);
    return result;
}

// For each dispatch: the parameters before the method id, and the Invocation that they make.
#define PARAMETERS_VIRTUAL jobject receiver
#define PARAMETERS_NONVIRTUAL jobject receiver, jclass class
#define PARAMETERS_STATIC jclass class
#define PARAMETERS_CONSTRUCTOR jclass class
#define TARGET_VIRTUAL .receiver = receiver
#define TARGET_NONVIRTUAL .receiver = receiver, .class = class
#define TARGET_STATIC .class = class
#define TARGET_CONSTRUCTOR .class = class

// `give` is "return" or "(void)".
#define DEFINE_FAMILY(Name, HOW, Type, give, member, type)                                   \
    static Type JNICALL Name(JNIEnv *env, PARAMETERS_##HOW, jmethodID id, ...) {             \
        ENTER(env);                                                                          \
        Invocation what = {CALL_##HOW, TARGET_##HOW, .id = id};                              \
        va_list list;                                                                        \
        va_start(list, id);                                                                  \
        jvalue result = invoke_listed(call, &what, type, list);                              \
        va_end(list);                                                                        \
        give result.member;                                                                  \
    }                                                                                        \
    static Type JNICALL Name##V(JNIEnv *env, PARAMETERS_##HOW, jmethodID id, va_list list) { \
        ENTER(env);                                                                          \
        Invocation what = {CALL_##HOW, TARGET_##HOW, .id = id};                              \
        give invoke_listed(call, &what, type, list).member;                                  \
    }                                                                                        \
    static Type JNICALL Name##A(JNIEnv *env, PARAMETERS_##HOW, jmethodID id,                 \
                                const jvalue *array) {                                       \
        ENTER(env);                                                                          \
        Invocation what = {CALL_##HOW, TARGET_##HOW, .id = id, .array = array};              \
        give invoke(call, &what, type).member;                                               \
    }

#define DEFINE_FAMILIES(Name, Type, give, member, type)                               \
    DEFINE_FAMILY(Call##Name##Method, VIRTUAL, Type, give, member, type)              \
    DEFINE_FAMILY(CallNonvirtual##Name##Method, NONVIRTUAL, Type, give, member, type) \
    DEFINE_FAMILY(CallStatic##Name##Method, STATIC, Type, give, member, type)
#define DEFINE_CALLS(Name, Type, member, type) DEFINE_FAMILIES(Name, Type, return, member, type)

VALUE_TYPES(DEFINE_CALLS)
DEFINE_FAMILIES(Void, void, (void), j, 'V')
DEFINE_FAMILY(NewObject, CONSTRUCTOR, jobject, return, l, 'L')

#define INSTALL_FAMILY(Name) \
    INSTALL(Name);           \
    INSTALL(Name##V);        \
    INSTALL(Name##A)
#define INSTALL_CALLS(Name, ...)                  \
    INSTALL_FAMILY(Call##Name##Method);           \
    INSTALL_FAMILY(CallNonvirtual##Name##Method); \
    INSTALL_FAMILY(CallStatic##Name##Method);

void install_call_functions(JniTable *table) {
    VALUE_TYPES(INSTALL_CALLS)
    INSTALL_CALLS(Void, void)
    INSTALL_FAMILY(NewObject);
}
