// Whose code an address is.
#pragma once

#include <stdbool.h>

void libraries_start(void);
// Whether it is the validator's own, or that of libffi, through which the validator calls.
bool is_own_code(const void *address);
