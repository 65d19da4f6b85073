// A simulated compiler, for agents that listen to one. Nothing ever runs its code.
#pragma once

#include "threads/thread.h"

// Called once, as the VM starts. Sends DynamicCodeGenerated for the interpreter.
void start_compiler(void);
// Unloads the compiled methods of a class that has been redefined. They may become hot again.
void discard_compiled_code(Thread *self, const Class *class);
// The same in two steps, for a class that is being unloaded: no agent may be called in the middle
// of a collection, so CompiledMethodUnload comes after it.
void retire_compiled_code(const Class *class);
void announce_retired_code(Thread *self);
