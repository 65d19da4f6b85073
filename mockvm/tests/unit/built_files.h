// What the build has made, for tests to read.
#pragma once

#include "util/symbol.h"

static inline Symbol built_file(const char *name) {
    const char *build = getenv("JVMTI_GATE_BUILD");
    return symbol_format("%s/%s", build ? build : "build", name);
}
