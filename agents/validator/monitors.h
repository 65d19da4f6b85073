// The rules for raw monitors.
#pragma once

#include "caller.h"

// The thread ends, with whatever it holds.
void abandon_monitors(Caller *caller);
void report_held_monitors(void);
