#include "closure.h"

#include <string.h>

Closure *closure_make(void *target, ClosureBody *body, ffi_type *result, ffi_type **parameters,
                      unsigned count) {
    Closure *closure = new_record(sizeof *closure + count * sizeof(ffi_type *));
    memcpy((void *)closure->types, (const void *)parameters, count * sizeof(ffi_type *));
    closure->target = target;
    ffi_closure *writable = ffi_closure_alloc(sizeof *writable, &closure->code);
    if (!writable ||
        ffi_prep_cif(&closure->interface, FFI_DEFAULT_ABI, count, result, closure->types) !=
            FFI_OK ||
        ffi_prep_closure_loc(writable, &closure->interface, body, closure, closure->code) != FFI_OK)
        closure->code = target;
    return closure;
}
