// How libffi passes the parameters and the result of a native method.
#ifndef MODEL_FFI_TYPES_H
#define MODEL_FFI_TYPES_H

#include <ffi.h>

// `type` is the first character of a descriptor, such as 'I', 'L' or '['.
static inline ffi_type *ffi_type_of(char type) {
    switch (type) {
    case 'V': return &ffi_type_void;
    case 'Z': return &ffi_type_uint8;
    case 'B': return &ffi_type_sint8;
    case 'C': return &ffi_type_uint16;
    case 'S': return &ffi_type_sint16;
    case 'I': return &ffi_type_sint32;
    case 'J': return &ffi_type_sint64;
    case 'F': return &ffi_type_float;
    case 'D': return &ffi_type_double;
    default: return &ffi_type_pointer;
    }
}

#endif
