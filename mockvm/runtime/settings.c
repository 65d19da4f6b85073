#include "runtime/settings.h"

#include "runtime/stack_size.h"

Settings settings = {
    .spec_version = 25, .stack_size = DEFAULT_STACK_SIZE, .heap_limit = (size_t)512 << 20};
