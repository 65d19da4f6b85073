// What holds for the results of every function, and so is checked in every call of every case: the
// VM writes each result and nothing past it, an empty list is NULL, and no entry of a list of
// references is. A breach fails the check that made the call.
//
// The VM does not get the caller's memory for a result, but a *loan*: a block that is filled with
// POISON and has a fence behind it. What the VM has written is copied back afterwards.
//
// Nothing refers to this file, which puts itself in the way of CALL as the library is loaded. So a
// reproducer can leave it out.
#include <stdlib.h>
#include <string.h>

#include "model/items.h"
#include "support/agent.h"
#include "support/transcript.h"

enum { POISON = 0xa7, FENCE_SIZE = 256, MOST_RESULTS = 4, MOST_ROOM = 1 << 20 };

typedef enum { VALUE, STRUCTURE, BUFFER, LIST, REFERENCES, MONITOR_USAGE } Shape;

typedef struct {
    const char *name;
    Shape shape;
    unsigned char *callers, *lent;
    size_t count, size; // of its elements; only a BUFFER can have several
} Loan;

typedef struct {
    const char *function;
    jint room; // how many elements the caller says that its buffer holds
    int count;
    Loan loans[MOST_RESULTS];
} Audit;

static bool is_structure(Shape shape) {
    return shape == STRUCTURE || shape == MONITOR_USAGE;
}

// NULL, and room that no buffer can have, are passed on as they are, for the VM to refuse.
static void *lend(Audit *audit, const char *name, Shape shape, void *callers, size_t size) {
    jint count = shape == BUFFER ? audit->room : 1;
    if (!callers || count < 0 || count > MOST_ROOM) return callers;
    unsigned char *lent = malloc((size_t)count * size + FENCE_SIZE);
    if (!lent) return callers;
    memset(lent, POISON, (size_t)count * size + FENCE_SIZE);
    // A structure goes back whole, so a field that the VM leaves out must keep the caller's value.
    if (is_structure(shape)) memcpy(lent, callers, size);
    audit->loans[audit->count++] = (Loan){name, shape, callers, lent, (size_t)count, size};
    return lent;
}

static bool is_poison(const unsigned char *bytes, size_t size) {
    return bytes[0] == POISON && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void audit_list(const Audit *audit, const char *name, jint count, void *const *list,
                       bool has_references) {
    if (count == 0 && list)
        report_breach("empty-list-is-null", "%s gives an empty list that is not NULL",
                      audit->function);
    for (jint i = 0; has_references && list && i < count; i++) {
        if (list[i]) continue;
        report_breach("results-are-written", "%s gives a NULL entry in %s", audit->function, name);
        return;
    }
}

// The length of a list is the nearest count before it, or else the one after it. -1 if it has none.
static jint length_of(const Audit *audit, const Loan *list) {
    const Loan *counter = NULL;
    for (const Loan *each = audit->loans; each < audit->loans + audit->count; each++)
        if (strstr(each->name, "count") && (each < list || !counter)) counter = each;
    return counter ? *(const jint *)counter->lent : -1;
}

static void audit_result(const Audit *audit, const Loan *loan) {
    if (loan->shape == MONITOR_USAGE) {
        const jvmtiMonitorUsage *usage = (const jvmtiMonitorUsage *)loan->lent;
        audit_list(audit, "waiters", usage->waiter_count, (void *const *)usage->waiters, true);
        audit_list(audit, "notify_waiters", usage->notify_waiter_count,
                   (void *const *)usage->notify_waiters, true);
    } else if (loan->shape == BUFFER || loan->shape == STRUCTURE) {
        return;
    } else if (is_poison(loan->lent, loan->size)) {
        report_breach("results-are-written", "%s does not write %s", audit->function, loan->name);
    } else if (loan->shape != VALUE) {
        audit_list(audit, loan->name, length_of(audit, loan), *(void *const **)loan->lent,
                   loan->shape == REFERENCES);
    }
}

static jvmtiError settle(Audit *audit, jvmtiError error) {
    for (const Loan *loan = audit->loans; loan < audit->loans + audit->count; loan++) {
        size_t end = loan->count * loan->size;
        if (!is_poison(loan->lent + end, FENCE_SIZE))
            report_breach("result-stays-in-buffer", "%s writes past %s", audit->function,
                          loan->name);
        if (error == JVMTI_ERROR_NONE) audit_result(audit, loan);
        for (size_t at = 0; at < end; at += loan->size)
            if (is_structure(loan->shape) || !is_poison(loan->lent + at, loan->size))
                memcpy(loan->callers + at, loan->lent + at, loan->size);
    }
    while (audit->count > 0)
        free(audit->loans[--audit->count].lent);
    return error;
}

// For each kind of parameter that matters here, ROLE_<kind> names what is done with it, after a
// comma. Any other kind leaves no comma, so that NO_ROLE comes second.
#define SECOND(first, second, ...) second
#define ROLE_OF(...) SECOND(__VA_ARGS__, NO_ROLE, )
#define ROLE_LENGTH , NOTE_ROOM
#define ROLE_FRAME_LIMIT , NOTE_ROOM
#define ROLE_RESULTS , LEND_BUFFER
#define ROLE_FRAME_BUFFER , LEND_BUFFER
#define ROLE_OUT , LEND_VALUE
#define ROLE_OUT_REFERENCE , LEND_VALUE
#define ROLE_OUT_RAW_MONITOR , LEND_VALUE
#define ROLE_OUT_MEMORY , LEND_MEMORY
#define ROLE_OUT_NESTED , LEND_MEMORY
#define ROLE_OUT_REFERENCES , LEND_REFERENCES

#define NO_ROLE(name)
#define NOTE_ROOM(name) audit.room = (name);
#define LEND(name, shape) (name) = lend(&audit, #name, shape, (void *)(name), sizeof *(name));
#define UNLESS_STRUCTURE(name, shape) (sizeof *(name) > sizeof(jlong) ? STRUCTURE : (shape))
#define LEND_BUFFER(name) LEND(name, BUFFER)
#define LEND_VALUE(name) LEND(name, UNLESS_STRUCTURE(name, VALUE))
#define LEND_REFERENCES(name) LEND(name, REFERENCES)
#define LEND_MEMORY(name) \
    LEND(                 \
        name,             \
        _Generic(name, jvmtiMonitorUsage *: MONITOR_USAGE, default: UNLESS_STRUCTURE(name, LIST)))

#define PREPARE_ARG(type, name, kind) ROLE_OF(ROLE_##kind)(name)
#define PREPARE_PTR PREPARE_ARG
#define PREPARE_CAN(capability)
#define PREPARE_SINCE(version)
#define PREPARE_NOTHING

// By the slot's number, since older headers lack some names.
// NOLINTBEGIN(bugprone-sizeof-expression): a result may well be a pointer.
#define FUNCTION(number, Name, phases, safe, errors, ...)                               \
    static jvmtiError JNICALL audited_##Name(jvmtiEnv *env PARAMETERS(__VA_ARGS__)) {   \
        Audit audit = {.function = #Name};                                              \
        EACH_ITEM(PREPARE_, __VA_ARGS__)                                                \
        jvmtiError(JNICALL * function)(jvmtiEnv * PARAMETERS(__VA_ARGS__)) = NULL;      \
        memcpy((void *)&function, (void *const *)*env + (number) - 1, sizeof function); \
        return settle(&audit, function(env ARGUMENTS(__VA_ARGS__)));                    \
    }
#include "model/functions.def"
#undef FUNCTION
// NOLINTEND(bugprone-sizeof-expression)

static const union {
    void (*slots[sizeof(struct jvmtiInterface_1_) / sizeof(void *)])(void);
    struct jvmtiInterface_1_ functions;
} audited = {{
#define FUNCTION(number, Name, ...) [(number) - 1] = (void (*)(void))audited_##Name,
#include "model/functions.def"
#undef FUNCTION
}};

__attribute__((constructor)) static void begin_auditing(void) {
    audited_functions = &audited.functions;
}
