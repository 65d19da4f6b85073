#include "natives.h"

#include <string.h>

#include "activation.h"
#include "asking.h"
#include "closure.h"
#include "libraries.h"
#include "model/ffi_types.h"
#include "slots.h"

// The JNIEnv and the receiver or class, and as many more as a method can have.
enum { LEADING_PARAMETERS = 2, MOST_PARAMETERS = LEADING_PARAMETERS + 255 };

static Registry wrappers_by_code, wrappers_by_target;

typedef struct {
    Registered registered;
    const Closure *closure;
} ByTarget;

static void begin_native_method(Activation *activation, const Closure *closure, JNIEnv *jni) {
    activation_begin(activation, closure->target, NULL, NULL, jni);
    activation->may_have_exception = false;
}

static void run_native(ffi_cif *interface, void *result, void **arguments, void *data) {
    const Closure *closure = data;
    Activation activation;
    begin_native_method(&activation, closure, *(JNIEnv **)arguments[0]);
    for (unsigned at = 1; at < interface->nargs; at++) {
        jobject *reference = arguments[at];
        if (interface->arg_types[at] == &ffi_type_pointer)
            *reference = activation_argument(&activation, *reference, ANY_OBJECT);
    }
    ffi_call(interface, FFI_FN(closure->target), result, arguments);
    if (interface->rtype == &ffi_type_pointer)
        *(jobject *)result = activation_end(&activation, *(jobject *)result);
    else
        activation_end(&activation, NULL);
}

// libffi takes several times as long as the rest of a call. So the commonest methods, whose few
// parameters and result are all passed in integer registers, get one of a stock of plain functions.
enum { PLAIN_WORDS = 6, PLAIN_SLOTS = 256 };

static const Closure *_Atomic plain_closures[PLAIN_SLOTS];

static void *run_plain_native(int slot, void *words[PLAIN_WORDS]) {
    const Closure *closure = plain_closures[slot];
    Activation activation;
    begin_native_method(&activation, closure, words[0]);
    for (unsigned at = 1; at < closure->interface.nargs; at++)
        if (closure->types[at] == &ffi_type_pointer)
            words[at] = activation_argument(&activation, words[at], ANY_OBJECT);
    void *(*target)(void *, void *, void *, void *, void *, void *) = closure->target;
    void *result = target(words[0], words[1], words[2], words[3], words[4], words[5]);
    if (closure->interface.rtype == &ffi_type_pointer) return activation_end(&activation, result);
    activation_end(&activation, NULL);
    return result;
}

#define PLAIN_NATIVE(slot)                                                            \
    static void *plain_##slot(void *a, void *b, void *c, void *d, void *e, void *f) { \
        return run_plain_native(slot, (void *[]){a, b, c, d, e, f});                  \
    }
#define PLAIN_NAME(slot) (void *)plain_##slot,
TIMES_256(PLAIN_NATIVE)
static void *const plain_natives[PLAIN_SLOTS] = {TIMES_256(PLAIN_NAME)};

static bool is_floating(const ffi_type *type) {
    return type == &ffi_type_float || type == &ffi_type_double;
}

static void make_plain_if_possible(Closure *closure) {
    static atomic_uint taken;
    if (closure->interface.nargs > PLAIN_WORDS || is_floating(closure->interface.rtype)) return;
    for (unsigned at = 0; at < closure->interface.nargs; at++)
        if (is_floating(closure->types[at])) return;
    unsigned slot = taken++;
    if (slot >= PLAIN_SLOTS) return;
    plain_closures[slot] = closure;
    closure->code = plain_natives[slot];
}

// A method that is bound again and again must not get a new wrapper each time.
static const Closure *find_wrapper(void *code, const ffi_type *result, ffi_type **types,
                                   unsigned count) {
    for (ByTarget *known = registry_find(&wrappers_by_target, code); known;
         known = registry_older(&known->registered)) {
        const ffi_cif *interface = &known->closure->interface;
        if (interface->rtype == result && interface->nargs == count &&
            memcmp((void *)interface->arg_types, (void *)types, count * sizeof(ffi_type *)) == 0)
            return known->closure;
    }
    return NULL;
}

void *wrap_native(jmethodID method, void *code) {
    char *descriptor;
    if (!code || !validator_judges(code) || is_own_code(code) || unwrap_native(code) != code ||
        !own_jvmti || !ASK(GetMethodName, method, NULL, &descriptor, NULL))
        return code;
    ffi_type *types[MOST_PARAMETERS] = {&ffi_type_pointer, &ffi_type_pointer};
    unsigned count = LEADING_PARAMETERS;
    const char *type = descriptor + 1;
    for (; *type != ')' && count < MOST_PARAMETERS; type++) {
        types[count++] = ffi_type_of(*type);
        type += strspn(type, "[");
        if (*type == 'L') type = strchr(type, ';');
    }
    ffi_type *result = ffi_type_of(type[1]);
    forget_answer(descriptor);

    const Closure *known = find_wrapper(code, result, types, count);
    if (known) return known->code;
    Closure *closure = closure_make(code, run_native, result, types, count);
    make_plain_if_possible(closure);
    registry_add(&wrappers_by_code, &closure->registered, closure->code);
    ByTarget *entry = new_record(sizeof *entry);
    entry->closure = closure;
    registry_add(&wrappers_by_target, &entry->registered, code);
    return closure->code;
}

void *unwrap_native(void *code) {
    const Closure *closure = registry_find(&wrappers_by_code, code);
    return closure ? closure->target : code;
}
