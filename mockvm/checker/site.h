// Where native code did something: the thread, and the place in the code.
#pragma once

#include "agents/validator/validator.h"

// Fills in the current thread and its Java method.
void site_describe_thread(CallSite *site);
// The site of the native code that is calling the VM now.
CallSite site_here(const char *function);
// The lines below a report's first. `verb` says what the thread did there.
void site_print(const CallSite *site, const char *verb);
// Whether the name is that of the call, or of a function or a library among the frames.
bool site_has_name(const CallSite *site, const char *name);
