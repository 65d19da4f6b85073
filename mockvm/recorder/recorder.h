// Flight recordings: what threads and agents do, as a JFR file. The recorder only watches. It takes
// no step, draws no random number and makes no Java object, so a seed gives the same run with it.
#pragma once

#include "util/memory.h"

typedef struct {
    char *filename; // NULL for no recording
    char *followed; // a text file whose lines become events, or NULL
    uint64_t size_limit;
} RecorderOptions;

#define DEFAULT_RECORDING_LIMIT (UINT64_C(250) << 20)

extern RecorderOptions recorder_options;

// Call it after whatever else wraps the JVMTI functions, so that it sees what an agent does.
// False, after a message, if the file cannot be written.
bool recorder_start(uint64_t seed);
// Records what the followed file has gained since the last event. The caller has the baton.
void recorder_catch_up(void);
