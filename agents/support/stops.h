// The native half of gate.Stops: a case's action is called while a thread is at a Breakpoint event.
#ifndef SUPPORT_STOPS_H
#define SUPPORT_STOPS_H

#include <jvmti.h>
#include <stdbool.h>

typedef struct {
    jthread thread;    // the caller, or a thread that is suspended in the callback
    const char *story; // the name given to Stops.play
    int round;         // 0 at the story's first stop
    jobject gift;      // the argument of the last Stops.here, or NULL
} Stop;

typedef void StopAction(JNIEnv *jni, const Stop *stop);

// Call in ON_LOAD. It installs the Breakpoint callback.
void use_stops(StopAction *action);

// The same for stories that never call Stops.here, and so need no breakpoints: the case makes each
// stop itself, with stop_again.
void use_stops_without_breakpoints(StopAction *action);

// Optional. `admits` is asked before each story, with the scope set. Where it is false it must have
// said why, as HOLDS does.
void admit_stories(bool (*admits)(const char *story));

// Whether the story is one of own-event, whose thread acts on itself.
bool story_acts_itself(void);

// For a call that a VM may decline with OPAQUE_FRAME: returns the answer that it is given. After a
// refusal, the story's `effect` begins with "OPAQUE_FRAME: ", or in a later round with
// "OPAQUE_FRAME at stop 2: ". So an expected file can tie each effect to its answer.
jvmtiError may_decline(const Stop *stop, jvmtiError answer);

// Makes another stop of the story's thread, from the callback of any other event.
void stop_again(JNIEnv *jni, jthread thread);

#endif
