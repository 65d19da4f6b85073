// What other function groups need of breakpoints.
#pragma once

#include "runtime/class.h"

// Clears those of every environment. Call it before the class's methods get new code or lose it.
void breakpoints_clear_class(const Class *class);
