// Running Java code from C. Arguments are in slots, with the receiver first.
#pragma once

#include "runtime/context.h"

// Runs exactly this method to its end, with the context pinned. Does not initialize its class.
// No exception may be pending before; check for one after.
Value call_method(Context *context, Method *method, const Value *arguments);
// Selects the method by the receiver, which must be an instance of its class.
Value call_virtual(Context *context, Method *method, const Value *arguments);
// Initializes the class, and runs a constructor. `arguments[0]` is filled in with the new object.
Object *construct(Context *context, Method *constructor, Value *arguments);

// For a context that may unmount: push its first frame, then continue it on any task until this
// is true, which says that the frame has ended.
bool context_continue(Context *context);
