// What the two files of the benchmarks' agent share.
#pragma once

#include <jvmti.h>

extern jvmtiEnv *jvmti;

// Ends the process if the call fails.
#define MUST(function, ...) must((*jvmti)->function(jvmti, __VA_ARGS__), #function)
void must(jvmtiError error, const char *function);

// Processor time: the mock runs one thread at a time, and other programs then do not count.
double now(void);
// Prints a line with the name, the seconds and the process's peak KiB so far.
void print_seconds(const char *name, double seconds);
