// From the words of a program to the functions, helpers and values that they name.
#include "hunt/helpers.h"
#include "hunt/program.h"
#include "model/items.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Every argument is an integer or a pointer, or a floating-point number that has a whole value.
#define TAKE_ARG(type, name, kind) type name = (type)(*values++);
#define TAKE_PTR TAKE_ARG
#define TAKE_CAN(capability)
#define TAKE_SINCE(version)
#define TAKE_NOTHING

// By the slot's number, since older headers lack some names.
#define FUNCTION(number, Name, phases, safe, errors, ...)                                  \
    static bool call_##Name(Round *r, const jlong *values UNUSED) {                        \
        EACH_ITEM(TAKE_, __VA_ARGS__)                                                      \
        jvmtiError(JNICALL * function)(jvmtiEnv * PARAMETERS(__VA_ARGS__)) = NULL;         \
        memcpy((void *)&function, (void *const *)*r->env + (number) - 1, sizeof function); \
        r->error = function(r->env ARGUMENTS(__VA_ARGS__));                                \
        return true;                                                                       \
    }
#include "model/functions.def"
#undef FUNCTION

#define VALUES(...) PICK_VALUES(__VA_ARGS__, VALUES_2, VALUES_1, VALUES_0, )(__VA_ARGS__)
#define PICK_VALUES(name, a, b, picked, ...) picked
#define VALUES_0(name) name(r)
#define VALUES_1(name, a) name(r, (a)values[0])
#define VALUES_2(name, a, b) name(r, (a)values[0], (b)values[1])
#define GUARD(name, ...)                                           \
    static bool run_##name(Round *r, const jlong *values UNUSED) { \
        return VALUES(name, ##__VA_ARGS__);                        \
    }
#define ACTION(name, ...)                                          \
    static bool run_##name(Round *r, const jlong *values UNUSED) { \
        VALUES(name, ##__VA_ARGS__);                               \
        return true;                                               \
    }
#include "hunt/helpers.def"
#undef GUARD
#undef ACTION

static const struct {
    const char *name;
    bool (*run)(Round *r, const jlong *values);
    bool is_guard;
} uses[] = {
#define FUNCTION(number, Name, ...) {#Name, call_##Name, false},
#include "model/functions.def"
#define GUARD(name, ...) {#name, run_##name, true},
#define ACTION(name, ...) {#name, run_##name, false},
#include "hunt/helpers.def"
};

static const struct {
    const char *word;
    Operand operand;
} operands[] = {
#define OPERAND(expression) {#expression, {.line = __LINE__}},
#include "hunt/operands.def"
#undef OPERAND
#define EVENT(number, ...) {#number, {.constant = number}},
#include "model/events.def"
#define ERROR(name, ...) {"JVMTI_ERROR_" #name, {.constant = JVMTI_ERROR_##name}},
#include "model/errors.def"
};

static const struct {
    const char *word;
    jvmtiCapabilities only;
} capabilities[] = {
#define CAPABILITY(name) {"ONLY(" #name ")", {.name = 1}},
#include "model/capabilities.def"
};

bool find_use(Use *use, const char *name) {
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (strcmp(uses[i].name, name) == 0) {
            *use = (Use){.run = uses[i].run, .is_guard = uses[i].is_guard};
            return true;
        }
    }
    return false;
}

bool find_operand(Operand *operand, const char *word) {
    static char strings[1 << 15];
    static size_t used;
    char *end = NULL;
    *operand = (Operand){.constant = strtoll(word, &end, 10)};
    if (!*end) return true;
    if (*word == '\'') operand->constant = (unsigned char)word[1];
    if (*word == '"' && used + strlen(word) < sizeof strings) {
        operand->constant = (intptr_t)strncat(strings + used, word + 1, strlen(word) - 2);
        used += strlen(word);
    }
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (strcmp(capabilities[i].word, word) == 0)
            operand->constant = (intptr_t)&capabilities[i].only;
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (strcmp(operands[i].word, word) == 0) {
            *operand = operands[i].operand;
            return true;
        }
    }
    return operand->constant != 0;
}

jlong value_of(Round *r, const Operand *operand) {
    switch (operand->line) {
#define OPERAND(expression) \
    case __LINE__: return (intptr_t)(expression);
#include "hunt/operands.def"
    default: return operand->constant;
    }
}
