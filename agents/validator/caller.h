// What the validator knows of one thread of the system, and of the call that it is making.
//
// An *activation* is one stay in native code: an entry point, an event's callback, a native method,
// an agent thread's function, or the time for which a native thread is attached. Activations and
// calls alternate on a stack, since a call can run Java code and send events. Native code can also
// run with no activation, as a signal handler does. Its calls get only the checks that need no
// history.
#pragma once

#include <pthread.h>

#include "table.h"
#include "validator.h"

#define UNUSED __attribute__((unused))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
// An address within the instruction that called the current function.
#define CALLING_PLACE ((const char *)__builtin_return_address(0) - 1)

typedef struct Spot Spot;
typedef struct RawMonitor RawMonitor;
typedef struct Caller Caller;

typedef struct Activation {
    struct Activation *outer;
    Caller *caller;
    struct AgentCall *during; // the call that led to it, or NULL
    const void *entry;        // the native function
    const char *event;
    const char *restriction; // the callback that allows only a few functions, if it is in one
    JNIEnv *jni;             // NULL until it is known
    jobject maybe_local;     // the result in MethodExit, whose type is not known
    bool may_have_exception;
    bool is_unloading;     // it is Agent_OnUnload
    bool has_disposed;     // it has disposed of an environment
    const char *unchecked; // the call of Java code that no check for an exception has followed
    uint32_t frames_before, criticals_before;
    uint32_t shift; // see activation.c
    int rounding;   // the floating-point mode at its start, or -1 if that is not watched
} Activation;

typedef struct AgentCall {
    struct AgentCall *outer;
    Caller *caller;
    Activation *activation; // NULL if the code runs in none
    const char *function;
    const void *place;
    JNIEnv *jni; // NULL until it is known
    bool is_jvmti;
    bool is_silent;      // the code is not judged, and the call is only followed
    bool is_faulted;     // it has a finding
    bool has_method;     // it has been given a method id that is not NULL
    bool has_debt;       // it has given native code something to give back
    bool opens_occasion; // it is the first from its spot in the thread's round of work
    Spot *spot;          // NULL until it is needed
} AgentCall;

typedef struct {
    uint64_t serial;
    int64_t room; // how many more references it takes before they count as piling up
    Spot *pushed_at;
} LocalFrame;

typedef struct {
    const void *memory;
    Spot *entered_at;
} Critical;

typedef struct {
    uint64_t key, occasion;
    Spot *spot;
    uint32_t calls;
} RecentSpot;

typedef struct {
    uintptr_t inverted; // the reference, as a Table keeps its keys
    unsigned deletions;
    uint8_t kind, type;
} RecentGlobal;

enum { MOST_CRITICALS = 32, MOST_HELD = 32 };

// When a thread ends, its record goes to the next new thread.
struct Caller {
    Caller *next;
    atomic_bool is_taken, is_in_native_code;
    Activation *top;
    AgentCall *call;
    uint64_t occasion; // counts activations and waits: the rounds of an agent's work

    Activation attachment;
    Spot *attached_at; // NULL unless native code has attached the thread
    JavaVM *attached_to;
    int destructor_rounds;

    // Only this thread writes these. Others read them under the lock, to explain a bad reference.
    pthread_rwlock_t lock;
    Table locals;
    LocalFrame *frames;
    uint32_t frame_count, frame_capacity;
    uint64_t frame_serial;

    uint32_t indebted_calls, shifts, entries[64];
    RecentGlobal recent_globals[16];
    RecentSpot recent_spots[256];
    Critical criticals[MOST_CRITICALS];
    uint32_t critical_count;
    RawMonitor *held[MOST_HELD];
    uint32_t held_count;
};

// Of all threads, linked by `next`.
extern Caller *_Atomic all_callers;

// The current thread's, or NULL if it has none yet.
extern _Thread_local Caller *own_caller;

void callers_start(void);
Caller *new_caller(void);

static inline Caller *current_caller(void) {
    Caller *caller = own_caller;
    return caller ? caller : new_caller();
}

// The activation that the thread's native code runs in, or NULL.
static inline Activation *running_activation(const Caller *caller) {
    return caller && caller->top && caller->top->during == caller->call ? caller->top : NULL;
}

static inline void call_open(AgentCall *call, const char *function, const void *place) {
    Caller *caller = current_caller();
    Activation *top = running_activation(caller);
    *call = (AgentCall){.outer = caller->call,
                        .caller = caller,
                        .activation = top,
                        .function = function,
                        .place = place,
                        .jni = top ? top->jni : NULL};
    caller->call = call;
}

static inline void call_close(const AgentCall *call) {
    call->caller->call = call->outer;
}
