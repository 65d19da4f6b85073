// What the helpers of the hunt share. docs/architecture.md explains how the parts fit.
//
// An *actor* is a list of instructions, and a *round* is one pass through it. An instruction is
// some guards, at most one JVMTI call, and some actions. A *guard* picks an argument into the
// Round, or says that the call would not be legal now. An *action* follows the call: it frees,
// notes or judges.
//
// An export copies the helpers that it needs from these files, so keep them short, and give each
// field and each variable a line of its own. The driver also reads from them which functions an
// instruction calls, and so which capabilities it needs: call JVMTI only through JVMTI() and ENV().
#ifndef HUNT_ROUND_H
#define HUNT_ROUND_H

#include <jvmti.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Through the first environment, through that of the instruction, and through the round's JNI.
#define JVMTI(function, ...) (*jvmti)->function(jvmti, ##__VA_ARGS__)
#define ENV(function, ...) (*r->env)->function(r->env, ##__VA_ARGS__)
#define JNI(...) CALL_JNI(__VA_ARGS__)
#define CALL_JNI(function, ...) (*r->jni)->function(r->jni, ##__VA_ARGS__)
// It is static, since on the stack its unnamed bits would not be cleared.
#define ONLY(capability)                                         \
    ({                                                           \
        static const jvmtiCapabilities only = {.capability = 1}; \
        &only;                                                   \
    })
#define FREE(memory) JVMTI(Deallocate, (unsigned char *)(memory))
#define STATE(name) JVMTI_THREAD_STATE_##name
#define UNUSED __attribute__((unused))

// An oracle's test. It cites a rule, says what is wrong, and ends the action.
// clang-format off
#define EXPECT(holds, rule, what) do { if (!(holds)) { violated(r, rule, what); return; } } while (0)
// clang-format on

// The index of a thread that is no target.
enum { OUTSIDER = 8 };
enum { MAX_FRAMES = 160 };

// The arguments of the callback that runs the actor, as far as the event has them.
typedef struct {
    jvmtiEvent number;
    jvmtiEnv *env;
    jthread thread;
    jmethodID method;
    jlocation location;
    jobject object;
    jclass klass;
    const unsigned char *class_file;
    jint class_file_size;
    unsigned char **new_class_file;
    jint *new_class_file_size;
} Event;

// What a target reports at the end of a lap.
typedef struct {
    int index;
    jlong sum;
    jint mark;
    jint edition;
    bool keeps_lock;
} Lap;

typedef union {
    void *pointer;
    jint count;
    char room[64];
} Output;

typedef struct {
    JNIEnv *jni;
    jvmtiEnv *env;
    jvmtiEnv *temporary;
    jvmtiError error;
    Event event;
    Lap lap;
    int instruction;

    // A short-lived target is the same thread all through a round.
    jthread threads[OUTSIDER];
    bool held[OUTSIDER + 1];
    int index;
    jthread thread;
    jint state;
    jint listed;
    int list_indexes[OUTSIDER + 1];
    jthread list[OUTSIDER + 1];
    jvmtiError results[OUTSIDER + 1];

    jint depth;
    jint slot;
    jvmtiFrameInfo frame;
    jvmtiFrameInfo frames[MAX_FRAMES];

    jclass klass;
    jmethodID method;
    jlocation location;
    jfieldID field;
    jvmtiClassDefinition definition;
    jint edition;
    jobject object;
    jobject other;
    jclass service;
    jclass provider;
    jint extension;
    jrawMonitorID monitor;
    void *memory;
    Output out[4];
} Round;

extern JavaVM *java_vm;
extern jvmtiEnv *jvmti;
extern jvmtiEnv *second;
extern jvmtiEventCallbacks callbacks;
extern jobjectArray target_threads;
extern jclass work_class;
extern jrawMonitorID shared_monitor;
// Whether the scenario redefines or retransforms classes.
extern bool redefines;
// Once it is set, no round begins.
extern atomic_bool over;

// For each target: whether a frame was popped, stopped or made to return in this lap, how often its
// locals were written, and how many laps it has finished.
extern atomic_bool reshaped[OUTSIDER + 1];
extern atomic_int writes[OUTSIDER + 1];
extern atomic_int laps[OUTSIDER + 1];

void violated(Round *r, const char *rule, const char *what);

int below(int bound);
bool begin_round(Round *r);
void end_round(Round *r);
void start_agent_thread(Round *r, jvmtiStartFunction run, void *argument);
jobject static_object(Round *r, const char *field, const char *type);
bool await_whole_lap(Round *r);
void call_next(JNIEnv *jni, jobject work, jint at);

#endif
