// Where the VM is installed, and what it says of itself and of its host.
#pragma once

#include "util/memory.h"

// The folder that has lib/server/libjvm.so.
NEVER_NULL const char *home_folder(void);
// The caller frees it.
NEVER_NULL char *home_path(const char *relative);

// Sets the system properties that the options have not set.
void set_default_properties(void);
