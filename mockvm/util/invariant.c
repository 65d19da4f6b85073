#include "util/invariant.h"

#include "util/report.h"

int undisturbed_sections;

void invariant_broken(const char *rule, const char *file, int line) {
    report("%s:%d: a bug of the mock breaks the rule that %s", file, line, rule);
    abort();
}
