#include "runtime/settings.h"

Settings settings = {.spec_version = 25, .heap_limit = (size_t)512 << 20};
