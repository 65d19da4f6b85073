#include "jvmti_functions.h"

#include <string.h>

#include "asking.h"
#include "findings.h"
#include "ids.h"
#include "locals.h"
#include "memory.h"
#include "text.h"

Specials specials;

typedef enum {
#define KIND(name, meaning) KIND_##name,
#include "model/kinds.def"
#undef KIND
} ParameterKind;

typedef struct {
    const char *name;
    ParameterKind kind;
    bool is_reference, is_count, is_text;
    size_t element_size; // of the memory that it receives
} Parameter;

// The arguments of one call. A float is left out, since no rule looks at one.
typedef struct {
    const Parameter *parameters;
    const uintptr_t *values;
    int count;
} Arguments;

// The parameters are constants, so within each function these shrink to the few checks that it
// needs.
#define FOLDED static inline __attribute__((always_inline))
#define FOR_EACH_PARAMETER(i, arguments) \
    _Pragma("GCC unroll 8") for (int i = 0; i < (arguments).count; i++)

static void check_list(AgentCall *call, const char *name, const jobject *list, jint count,
                       ObjectType type) {
    if (count <= 0 || !list || !check_not_deallocated(call, name, (const void *)list)) return;
    for (jint i = 0; i < count; i++)
        check_reference(call, "an element", list[i], type, MAY_BE_NULL);
}

static void check_definitions(AgentCall *call, const jvmtiClassDefinition *list, jint count) {
    for (jint i = 0; list && i < count; i++) {
        check_reference(call, "a class", list[i].klass, A_CLASS, MAY_BE_NULL);
        if (list[i].class_byte_count > 0)
            check_not_deallocated(call, "a class file", list[i].class_bytes);
    }
}

FOLDED ObjectType type_of_kind(ParameterKind kind) {
    switch (kind) {
    case KIND_THREAD:
    case KIND_THREAD_OR_SELF:
    case KIND_THREAD_OR_ALL:
    case KIND_NEW_THREAD:
    case KIND_THREADS:
    case KIND_SPARED_THREADS: return A_THREAD;
    case KIND_CLASS:
    case KIND_CLASS_OR_NULL:
    case KIND_CLASSES:
    case KIND_SERVICE:
    case KIND_PROVIDER: return A_CLASS;
    case KIND_GROUP: return A_GROUP;
    case KIND_THROWABLE: return A_THROWABLE;
    case KIND_LOADER: return A_LOADER;
    case KIND_MODULE: return A_MODULE;
    default: return ANY_OBJECT;
    }
}

// An argument that the VM must refuse by itself, as it must most NULLs, is judged by that refusal.
FOLDED void check_argument(AgentCall *call, const Parameter *parameter, const uintptr_t *argument) {
    void *value = (void *)argument[0];
    const char *name = parameter->name;
    ObjectType type = type_of_kind(parameter->kind);
    switch (parameter->kind) {
    case KIND_THREADS:
    case KIND_SPARED_THREADS:
    case KIND_CLASSES: check_list(call, name, value, (jint)argument[-1], type); break;
    case KIND_DEFINITIONS: check_definitions(call, value, (jint)argument[-1]); break;
    case KIND_METHOD:
        call->has_method = value;
        check_method(call, value);
        break;
    case KIND_FIELD:
        if (argument[-1]) check_field(call, (jclass)argument[-1], value, false, 0);
        break;
    case KIND_TEXT:
    case KIND_PROPERTY:
    case KIND_PACKAGE:
    case KIND_PACKAGE_PATH:
    case KIND_JAR: check_text(call, name, value, MAY_BE_NULL); break;
    case KIND_TEXTS:
        for (jint i = 0; value && i < (jint)argument[-1]; i++)
            check_text(call, "an element", ((char **)value)[i], MAY_BE_NULL);
        break;
    case KIND_TAG:
    case KIND_OPAQUE: ledger_entrust(value); break;
    default:
        if (parameter->is_reference) check_reference(call, name, value, type, MAY_BE_NULL);
    }
}

FOLDED void check_arguments(AgentCall *call, Arguments arguments, int since) {
    if (since > vm_release && vm_release)
        finding(call, BAD_ARGUMENT, "the VM's JVMTI is older than version %d, which added it",
                since);
    FOR_EACH_PARAMETER(i, arguments)
    if (arguments.parameters[i].kind < KIND_OUT)
        check_argument(call, &arguments.parameters[i], &arguments.values[i]);
}

// The length of a list is the nearest count before it.
FOLDED void note_results(AgentCall *call, jvmtiEnv *real, Arguments arguments) {
    jint count = 0;
    FOR_EACH_PARAMETER(i, arguments) {
        const Parameter *parameter = &arguments.parameters[i];
        void *result = (void *)arguments.values[i];
        if (parameter->kind < KIND_OUT || !result) continue;
        if (parameter->is_count) count = *(jint *)result;
        if (parameter->kind == KIND_OUT_REFERENCE)
            gives_local(call, *(jobject *)result, ANY_OBJECT);
        if (parameter->kind == KIND_OUT_REFERENCES)
            gives_locals(call, *(jobject **)result, count, sizeof(jobject));
        if (parameter->is_text)
            gives_text(call, real, result);
        else if (parameter->element_size)
            gives_block(call, real, result, (size_t)count * parameter->element_size);
    }
}

// For a kind that receives memory, SIZE_<kind> names the macro that measures an element, after a
// comma. Any other kind leaves no comma, so that NO_SIZE comes second.
#define SECOND(first, second, ...) second
#define SIZE_OF(...) SECOND(__VA_ARGS__, NO_SIZE, )
#define SIZE_OUT_MEMORY , ELEMENT_SIZE
#define SIZE_OUT_REFERENCES , ELEMENT_SIZE
#define ELEMENT_SIZE(name) sizeof **(name)
#define NO_SIZE(name) 0

#define HAS_TYPE(name, type) _Generic(name, type: true, default: false)
#define DESCRIBE_ARG(type, name, kind)                \
    {"the argument " #name,   KIND_##kind,            \
     HAS_TYPE(name, jobject), HAS_TYPE(name, jint *), \
     HAS_TYPE(name, char **), SIZE_OF(SIZE_##kind)(name)},
#define DESCRIBE_PTR DESCRIBE_ARG
#define DESCRIBE_CAN(capability)
#define DESCRIBE_SINCE(version)
#define DESCRIBE_NOTHING
#define VALUE_ARG(type, name, kind) \
    (uintptr_t)_Generic(name, jfloat: 0, jdouble: 0, default: (name)),
#define VALUE_PTR VALUE_ARG
#define VALUE_CAN(capability)
#define VALUE_SINCE(version)
#define VALUE_NOTHING
#define NEEDS_ARG(type, name, kind)
#define NEEDS_PTR(type, name, kind)
#define NEEDS_CAN(capability) " " #capability
#define NEEDS_SINCE(version)
#define NEEDS_NOTHING
#define VERSION_ARG(type, name, kind)
#define VERSION_PTR(type, name, kind)
#define VERSION_CAN(capability)
#define VERSION_SINCE(version) +(version)
#define VERSION_NOTHING

enum { UNSAFE, SAFE };

// The VM's function is found by its slot's number, since older headers lack some names.
// NOLINTBEGIN(bugprone-sizeof-expression): an element may well be a pointer.
#define FUNCTION(slot, Name, phases, safe, errors, ...)                                  \
    static jvmtiError JNICALL checked_##Name(Environment *env PARAMETERS(__VA_ARGS__)) { \
        static const Parameter parameters[] = {EACH_ITEM(DESCRIBE_, __VA_ARGS__){0}};    \
        const uintptr_t values[] = {0, EACH_ITEM(VALUE_, __VA_ARGS__)};                  \
        Arguments arguments = {parameters, values + 1, COUNT_OF(parameters) - 1};        \
        AgentCall call;                                                                  \
        jvmti_call_begin(&call, env, #Name, CALLING_PLACE, safe);                        \
        check_arguments(&call, arguments, 0 EACH_ITEM(VERSION_, __VA_ARGS__));           \
        jvmtiError outcome;                                                              \
        if (specials.Name) {                                                             \
            outcome = specials.Name(&call, env ARGUMENTS(__VA_ARGS__));                  \
        } else {                                                                         \
            typedef jvmtiError JNICALL Function(jvmtiEnv * PARAMETERS(__VA_ARGS__));     \
            Function *function = ((Function *const *)*env->real)[(slot) - 1];            \
            outcome = function(env->real ARGUMENTS(__VA_ARGS__));                        \
            if (outcome == JVMTI_ERROR_NONE) note_results(&call, env->real, arguments);  \
        }                                                                                \
        return jvmti_call_end(&call, env, outcome, "" EACH_ITEM(NEEDS_, __VA_ARGS__));   \
    }
#include "model/functions.def"
#undef FUNCTION
// NOLINTEND(bugprone-sizeof-expression)

// It is writable, because some agents patch the table of their environment.
static union {
    AnyFunction slots[sizeof(struct jvmtiInterface_1_) / sizeof(void *)];
    struct jvmtiInterface_1_ functions;
} table = {{
#define FUNCTION(slot, Name, ...) [(slot) - 1] = (AnyFunction)checked_##Name,
#include "model/functions.def"
#undef FUNCTION
}};

const struct jvmtiInterface_1_ *const checked_jvmti_functions = &table.functions;
