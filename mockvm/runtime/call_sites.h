// invokedynamic, for the bootstrap methods that javac uses. There are no method handles.
#pragma once

#include "runtime/class.h"

// A static method of a new hidden class, initialized, whose descriptor is exactly that of the
// INVOKE_DYNAMIC constant at `index`. NULL with BootstrapMethodError or a linkage error.
Method *link_call_site(Context *context, Version *version, uint16_t index);
