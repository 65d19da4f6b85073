#include "checker/findings.h"

#include "checker/checker.h"
#include "checker/site.h"
#include "sched/sched.h"
#include "util/report.h"
#include "util/symbol.h"
#include "util/vector.h"

#define KIND(constant, name, duty) " " name
const char checker_kind_names[] =
#include "agents/validator/kinds.def"
    ;
#undef KIND

// Ignores the findings of a kind whose site has all the names.
typedef struct {
    MistakeKind kind;
    Vector names; // of Symbol
} Rule;

static Vector rules;
static atomic_uint printed;

bool checker_ignore(const char *rule) {
    size_t length = strcspn(rule, ",");
    MistakeKind kind = 0;
    while (kind < MISTAKE_KINDS && symbol(mistake_names[kind]) != symbol_of(rule, length))
        kind++;
    if (kind == MISTAKE_KINDS) return false;
    Rule *added = must_copy(&(Rule){.kind = kind}, sizeof(Rule));
    vector_push(&rules, added);
    for (const char *name = rule + length; *name++; name += length) {
        length = strcspn(name, ",");
        if (!length) return false;
        vector_push(&added->names, (void *)symbol_of(name, length));
    }
    return true;
}

static bool applies(const Rule *rule, const Finding *finding) {
    if (rule->kind != finding->kind) return false;
    FOR_EACH(char, name, &rule->names) {
        if (!site_has_name(finding->site, name)) return false;
    }
    return true;
}

static bool is_ignored(const Finding *finding) {
    FOR_EACH(Rule, rule, &rules) {
        if (applies(rule, finding)) return true;
    }
    return false;
}

void print_finding(const Finding *finding) {
    bool entered = sched_enter_vm();
    if (!is_ignored(finding)) {
        printed++;
        report("check: %s: %s: %s", mistake_names[finding->kind], finding->site->function,
               finding->message);
        site_print(finding->site, "called");
        if (finding->related) site_print(finding->related, finding->relation);
    }
    if (entered) sched_leave_vm();
}

bool findings_exist(void) {
    return printed;
}

bool findings_sum_up(void) {
    if (printed) report("check: %u finding%s", printed, printed == 1 ? "" : "s");
    return printed;
}
