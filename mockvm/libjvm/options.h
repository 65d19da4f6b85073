// The VM's options, which go into `settings`, the properties, the list of agents and this.
#pragma once

#include <jni.h>

#include "sched/sched.h"

extern SchedOptions sched_options;
// What -Xbootclasspath/a gave, as a list with colons, or NULL.
extern char *appended_boot_class_path;

// Takes JAVA_TOOL_OPTIONS, then the arguments. False, after a message, at the first bad one.
bool options_take(const JavaVMInitArgs *arguments);
