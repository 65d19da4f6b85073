// Printing the validator's findings, unless a rule ignores them.
#pragma once

#include "agents/validator/validator.h"

void print_finding(const Finding *finding);
// Whether any was printed. A thread may ask without the baton.
bool findings_exist(void);
// Prints how many there were, unless there were none, and says whether there were any.
bool findings_sum_up(void);
