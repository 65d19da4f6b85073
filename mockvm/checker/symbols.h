// Names for addresses in native code.
#pragma once

#include "util/symbol.h"

typedef struct {
    Symbol file;      // the path of the library or the program
    Symbol function;  // NULL if the file is stripped and does not export it
    uintptr_t offset; // as addr2line takes it
} CodePlace;

// The same pointer for the same address.
NEVER_NULL const CodePlace *code_place(const void *address);
