// The native half of gate.Situations: a case's probe is called once in each situation.
#ifndef SUPPORT_SITUATIONS_H
#define SUPPORT_SITUATIONS_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

typedef enum { KIND_PLATFORM, KIND_VIRTUAL, KIND_CARRIER } Kind; // as gate.Kind

// The references last until the probe returns.
typedef struct {
    jthread thread;  // what to pass to JVMTI: the subject, or NULL in the state self-null
    jthread subject; // the thread in question, never NULL
    jthread runner;  // the thread with the fixture frames: the subject, or a carrier's passenger
    jobject target;  // the gate.Target, which is `this` in the frame `outer`
    Kind kind;
    const char *state;   // as in the id: "pinned-parked"
    const char *variant; // "" unless the fixture named variants
    bool self;           // the probe is running on the subject
    bool suspended;
    bool interrupted;
    bool locking;
} Situation;

typedef void Probe(JNIEnv *jni, const Situation *situation);

// Call in ON_LOAD. `probe` runs while the thread is in the situation. `afterwards`, which may be
// NULL, runs in the same scope on the main thread, once the target was released and has ended.
void use_situations(Probe *probe, Probe *afterwards);

// Optional. `admits` is asked before each situation is set up, with the scope set and with no
// references in the Situation. Where it is false it must have said why, as HOLDS does.
void admit_situations(bool (*admits)(const Situation *planned));

// An Object field of the gate.Target, and what its toString() gives.
jobject target_field(JNIEnv *jni, const Situation *situation, const char *name);
Text target_text(JNIEnv *jni, const Situation *situation, const char *name);

// Slot 0 is the Target in both `outer` and `inner`; the other slots are alike too.
enum {
    SLOT_TARGET = 0,
    SLOT_INT = 1,
    SLOT_LONG = 2,
    SLOT_FLOAT = 4,
    SLOT_DOUBLE = 5,
    SLOT_OBJECT = 7,
    SLOT_BOOLEAN = 8,
    SLOT_BYTE = 9,
    SLOT_CHAR = 10,
    SLOT_SHORT = 11,
    SLOT_COUNT = 12,
};

#endif
