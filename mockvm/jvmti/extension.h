// How the extension functions reach the flight recorder.
#pragma once

#include "threads/thread.h"

typedef struct {
    void (*set_excluded)(Thread *thread, bool excluded);
    bool (*is_excluded)(Thread *thread);
    void (*rotate)(void);
} RecordingControls;

// NULL while nothing records.
extern const RecordingControls *recording_controls;
