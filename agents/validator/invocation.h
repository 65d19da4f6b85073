// The JavaVM that native code gets: its GetEnv wraps each JVMTI environment, and it follows which
// threads native code attaches.
#pragma once

#include "caller.h"

// Reports a thread that ends while it is attached, and detaches it.
void detach_ending_thread(Caller *caller);
