// Constants that instructions name, resolved once. Each may run Java code, and fails by throwing.
#pragma once

#include "runtime/class.h"

Class *resolve_class(Context *context, Version *version, uint16_t index);
Field *resolve_field(Context *context, Version *version, uint16_t index);
Method *resolve_method(Context *context, Version *version, uint16_t index);
// A number, a string or a class, as ldc pushes it.
Value resolve_constant(Context *context, Version *version, uint16_t index);
