// The class library has far less than a JDK's. This tells such a gap from a mistake of the program
// or the agent, as far as a name can: the mock has no list of what a JDK has.
#pragma once

#include "runtime/context.h"

// Whether the name, of a class or an array, is in one of the JDK's families of packages.
bool is_jdk_name(const char *name);
// Whether the pending exception says that a class with such a name was not found.
bool is_failure_for_jdk_class(Context *context);

// Both say what a JNI function has not found, if a JDK may have it, once for each name.
// The first takes the name from the pending exception.
void report_lacking_class(Context *context, const char *function);
void report_lacking_member(const char *function, const Class *class, const char *sort,
                           const char *name, const char *descriptor);
