// The VM's own messages: one line each on stderr, prefixed with "mockvm: ". One that
// begins with "note: " only explains, and the driver never takes it for the cause of a failure.
#pragma once

#include "util/memory.h"

PRINTF(1) void report(const char *format, ...);
// If set, gets the text of each message too.
extern void (*report_witness)(const char *text);
// The topics on which an agent has asked for messages.
typedef struct {
    bool gc, classes, jni;
} Verbosity;
extern Verbosity verbose;

// Exits with status 1, and runs neither agents' nor the program's clean-up.
PRINTF(1) _Noreturn void fatal(const char *format, ...);
// The same with no message and any status.
_Noreturn void exit_at_once(int status);
