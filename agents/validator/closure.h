// A function that is made while the program runs, to stand in for another one.
#pragma once

#include <ffi.h>

#include "table.h"

typedef struct {
    Registered registered;
    void *target, *code;
    void (*after)(void); // for an entry point: what its host does when it has returned
    ffi_cif interface;
    ffi_type *types[];
} Closure;

typedef void ClosureBody(ffi_cif *interface, void *result, void **arguments, void *closure);

// Its `code` runs the body. That is the target itself, if the system forbids making code.
Closure *closure_make(void *target, ClosureBody *body, ffi_type *result, ffi_type **parameters,
                      unsigned count);
