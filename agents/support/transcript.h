// What the agent saw. Any thread may call these; ids are relative to the current scope.
#ifndef SUPPORT_TRANSCRIPT_H
#define SUPPORT_TRANSCRIPT_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// Makes a JVMTI call and prints its error, or on success the printf-style value, which is only
// evaluated then. True if the call was made and succeeded.
#define CHECK(id, call, ...) \
    check_outcome(check_begin("%s", id) && check_succeeded(call) && check_result(__VA_ARGS__))

// For a call with no value: prints its error or NONE.
#define CHECK_ERROR(id, call) CHECK(id, call, "NONE")

// For an effect: prints a printf-style value, which is evaluated inside the check.
#define OBSERVE(id, ...) check_outcome(check_begin("%s", id) && check_result(__VA_ARGS__))

// A printf-style id for the macros above.
#define ID(...) (text(__VA_ARGS__).s)

// The long form. If check_begin is true, the same thread owes one check_result; if false, the
// check is to be skipped. Checks may nest, as when a call raises an event.
PRINTF_LIKE(1) bool check_begin(const char *format, ...);
PRINTF_LIKE(1) bool check_result(const char *format, ...);
// On an error, prints it as the result and returns false.
bool check_succeeded(jvmtiError error);
// Lets a macro serve as a statement as well as a condition.
static inline bool check_outcome(bool outcome) {
    return outcome;
}

// For what breaks a rule that holds in every check. The first such text goes before the result of
// the check that is open on this thread. If that result is right, the check fails under this rule.
PRINTF_LIKE(2) void report_breach(const char *rule, const char *format, ...);

// Sets the prefix of the ids that follow, on all threads; "" clears it. False if all below it is
// to be skipped.
PRINTF_LIKE(1) bool scope(const char *format, ...);
bool scope_is_set(void);

// Both stand in for every check at or below `id` that has not run; "" is the whole scope.
PRINTF_LIKE(2) void unsupported(const char *id, const char *format, ...);
PRINTF_LIKE(2) void blocked(const char *id, const char *format, ...);

// Like `unsupported`, and from now on those checks are left out: CHECK, OBSERVE and check_begin are
// false for them, make no call and print nothing, and `scope` is false for a prefix among them.
// One that has begun is unsupported whatever it sees.
PRINTF_LIKE(2) void leave_out(const char *id, const char *format, ...);

// For an effect of the scope's earlier checks: if one was skipped, reports `id` as blocked and
// returns false.
bool earlier_checks_ran(const char *id);

// Declares, before they run, that the checks at and below these ids build on one another, as when
// one resumes what another suspended. Once one of them is skipped, the later ones still make their
// calls, which may be needed to clean up, but are blocked whatever they see.
#define IN_SEQUENCE(...) in_sequence((const char *const[]){__VA_ARGS__, NULL})
void in_sequence(const char *const *ids);

// For a set-up call: on an error, reports the scope as blocked and returns false.
#define REQUIRE(call) require_success(call, #call)
bool require_success(jvmtiError error, const char *call);

// Says that a condition of the mode holds, and how that is known.
PRINTF_LIKE(2) void prove(const char *condition, const char *format, ...);

// Until it is called with NULL, each check or scope that begins is unsupported for this reason.
void decline_checks(const char *reason);

bool transcript_open(int jvmti_major_version);
void transcript_end(void);

#endif
