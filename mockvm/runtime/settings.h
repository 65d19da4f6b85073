// What the options and the profile decided. It does not change once the VM runs.
#pragma once

#include "util/memory.h"

// The values of the choices that list "always|mounted|mounted-top|at-event|never".
typedef enum { REACH_ALWAYS, REACH_MOUNTED, REACH_MOUNTED_TOP, REACH_AT_EVENT, REACH_NEVER } Reach;

// The values of the choice late-capabilities.
enum { LATE_ALL, LATE_HOTSPOT, LATE_OPENJ9 };

// Each is the index of its value in choices.def, so "no|yes" reads as a truth value.
typedef struct {
#define CHOICE(field, name, values, meaning) uint8_t field;
#include "runtime/choices.def"
#undef CHOICE
} Choices;

typedef struct {
    Choices choices;
    int spec_version;
    size_t heap_limit;
    int32_t stack_size; // of a thread that asks for none
    bool assertions, collect_always, spurious_wakeups;
} Settings;

// Holds the defaults until the options are read.
extern Settings settings;

// What a program is told, so that a seed gives the same run on any machine.
#define PROCESSOR_COUNT 2
