// -Xcheck:jvmti: puts the validator (agents/validator) between the VM and all native code.
#pragma once

#include <jni.h>

#include "util/memory.h"

typedef struct {
    bool enabled;
    bool has_exit_status;        // whether -XX:CheckExitStatus was given
    uint64_t exit_status;        // its value; 0 leaves the program's own status
    uint64_t failing_allocation; // counted from 1; 0 for none. Works without `enabled`.
} CheckerOptions;

extern CheckerOptions checker_options;

// Takes KIND[,NAME]... False if it is malformed or names no kind.
bool checker_ignore(const char *rule);
// The names of the kinds, each after a space.
extern const char checker_kind_names[];

void checker_install(JavaVM *vm);
// For a program that embeds the VM: the JavaVM that it gets, and that its thread is now attached.
JavaVM *checker_java_vm(JavaVM *vm);
void checker_thread_attached(JavaVM *vm);
// Once the agents are unloaded: reports what they have left behind. Gives the status with which
// the process must exit at once, or 0 if the program may go on to its own exit.
int checker_finish(void);
