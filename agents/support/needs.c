#include "support/needs.h"

#include <limits.h>
#include <string.h>

#include "support/agent.h"
#include "support/names.h"
#include "support/transcript.h"

// The structure is a set of one-bit fields, which these functions take a byte at a time.
typedef union {
    jvmtiCapabilities fields;
    unsigned char bytes[sizeof(jvmtiCapabilities)];
} Set;

// What the VM has refused to `jvmti`.
static Set refusals;

static Set set_of(const jvmtiCapabilities *capabilities) {
    Set set;
    memcpy(set.bytes, capabilities, sizeof set.bytes);
    without_stray_bits(&set.fields);
    return set;
}

static bool is_empty(Set set) {
    for (size_t i = 0; i < sizeof set.bytes; i++)
        if (set.bytes[i]) return false;
    return true;
}

// Any other error is no lack but a failure, and blocks the scope.
static bool is_refused(jvmtiEnv *env, const Set *wanted) {
    jvmtiError error = CALL(env, AddCapabilities, &wanted->fields);
    if (error != JVMTI_ERROR_NOT_AVAILABLE) require_success(error, "AddCapabilities");
    return error == JVMTI_ERROR_NOT_AVAILABLE;
}

static Set add_one_by_one(jvmtiEnv *env, Set wanted) {
    Set refused = {.bytes = {0}};
    for (size_t bit = 0; bit < CHAR_BIT * sizeof wanted.bytes; bit++) {
        size_t i = bit / CHAR_BIT;
        Set one = {.bytes = {0}};
        one.bytes[i] = wanted.bytes[i] & (1U << bit % CHAR_BIT);
        if (one.bytes[i] && is_refused(env, &one)) refused.bytes[i] |= one.bytes[i];
    }
    return refused;
}

jvmtiCapabilities add_available(jvmtiEnv *env, const jvmtiCapabilities *wanted) {
    Set asked = set_of(wanted);
    Set refused = is_refused(env, &asked) ? add_one_by_one(env, asked) : (Set){.bytes = {0}};
    for (size_t i = 0; env == jvmti && i < sizeof asked.bytes; i++)
        refusals.bytes[i] = (refusals.bytes[i] & ~asked.bytes[i]) | refused.bytes[i];
    return refused.fields;
}

static Set refused_among(const jvmtiCapabilities *used) {
    Set lacking = set_of(used);
    for (size_t i = 0; i < sizeof lacking.bytes; i++)
        lacking.bytes[i] &= refusals.bytes[i];
    return lacking;
}

static bool lacks_nothing(const char *id, Set lacking) {
    if (is_empty(lacking)) return true;
    leave_out(id, "needs %s", capability_names(&lacking.fields).s);
    return false;
}

bool has_capabilities(const jvmtiCapabilities *used) {
    return is_empty(refused_among(used));
}

bool holds_capabilities(const char *id, const jvmtiCapabilities *used) {
    return lacks_nothing(id, refused_among(used));
}

bool add_for_checks(const char *id, jvmtiEnv *env, const jvmtiCapabilities *used) {
    jvmtiCapabilities refused = add_available(env, used);
    return lacks_nothing(id, set_of(&refused));
}
