// For the cases of real sizes: whether each of many numbered things has turned up exactly once.
#ifndef SUPPORT_ROLL_H
#define SUPPORT_ROLL_H

#include <stdatomic.h>

#include "support/text.h"

// As gate.Gate.MANY: more than the 1,024 at which a VM's tables and buffers tend to grow or end.
enum { MANY = 1100 };

// A zeroed roll is empty. Any thread may use it.
typedef struct {
    atomic_int total;
    atomic_int times[MANY];
} Roll;

// Ignores a number outside 0 to MANY - 1, which stands for something else.
void roll_mark(Roll *roll, long long number);
// Empties the roll. Returns "each of 1100 once", or else "3 of 1100 missing, 0 repeated".
Text roll_take(Roll *roll);

#endif
