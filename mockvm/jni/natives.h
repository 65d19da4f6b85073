// Native libraries, and binding and calling the methods in them.
#pragma once

#include "jni/jni_env.h"
#include "runtime/intrinsics.h"

extern JavaVM *java_vm;
extern const IntrinsicEntry library_intrinsics[], buffer_intrinsics[];

// In the loader's libraries, and then in the agents.
void *find_native_symbol(const Loader *loader, const char *name);
// The loader on whose behalf native code finds classes. NULL with an exception pending.
Loader *calling_loader(Context *context);

// Looks for the method's code by name. False with UnsatisfiedLinkError.
bool bind_by_name(Context *context, Method *method);
// Binds and runs the native method of the top frame.
Value call_native(Context *context, Frame *frame);
