// Checks of targets that move. No single answer can be predicted then, so a check takes many
// samples, and holds each to what must be true at any instant.
#ifndef SUPPORT_SAMPLING_H
#define SUPPORT_SAMPLING_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// A round lasts until the fixture's `static volatile int laps` has changed, since targets that have
// no core to run on would give the same sample over and over. Meanwhile the samples come in bursts,
// with a pause after each.
typedef struct {
    jclass fixture;
    int rounds, burst;
} Pace;

// Runs in a local frame of its own, and so need not delete its references.
typedef void Sampler(JNIEnv *jni);

// One check, which prints "holds" or the first breach. A crash among its samples belongs to it.
void check_samples(JNIEnv *jni, const char *id, Pace pace, Sampler *sample);
// Its parts, for a check that spans several scenes. The first is false if the check is to be
// skipped, and the second once there is a breach.
bool begin_samples(const char *id);
bool take_samples(JNIEnv *jni, Pace pace, Sampler *sample);
void end_samples(void);

// For a sampler. Unless `holds`, the text is the breach; keep numbers that vary out of it. Returns
// `holds`.
PRINTF_LIKE(2) bool expect(bool holds, const char *format, ...);
// The same for a call that must succeed; the breach is the error's name.
bool expect_success(jvmtiError error);

#endif
