// JVMTI environments and phases.
#pragma once

#include <jvmti.h>

#include "jni/jni_env.h"

#define FIRST_EVENT JVMTI_MIN_EVENT_TYPE_VAL
// Extension events have the numbers below the standard ones.
enum { EVENT_VIRTUAL_THREAD_UNMOUNT = 47, EVENT_VIRTUAL_THREAD_MOUNT = 48 };
#define EVENT_LIMIT (JVMTI_MAX_EVENT_TYPE_VAL + 1)
#define EVENT_BIT(event) (UINT64_C(1) << ((event) - EVENT_VIRTUAL_THREAD_UNMOUNT))

typedef struct Env {
    jvmtiEnv table; // first, so that an agent's pointer is this one
    bool disposed;  // the structure stays, so that a late call is refused
    jvmtiCapabilities capabilities;
    void (*callbacks[EVENT_LIMIT])(void); // by event number
    uint64_t global_events;
    uint64_t events_ever_enabled, hooks_used; // by EVENT_BIT: see idle_hooks.c
    uint32_t threads_enabled[EVENT_LIMIT];    // for how many threads each event is enabled
    // Whether ClassFileLoadHook was ever enabled, and whether can_retransform_classes was held
    // then.
    bool has_enabled_class_hook, retransformation_capable;
    const void *local_storage;
    // Each function group keeps what it needs here.
    Map tags;                                    // see tags.h
    List tag_list;                               // the same tags, oldest first
    Vector native_prefixes;                      // of Symbol
    Vector access_watches, modification_watches; // of Field
} Env;

// What one environment keeps for one thread. It goes when either of them does.
typedef struct {
    Env *env;
    uint64_t events;
    const void *local_storage;
    Vector frame_pops; // of Frame
} EnvThread;

// Of Env, oldest first. Disposed ones stay in it, with no capability and no event.
extern Vector environments;
extern jvmtiPhase jvmti_phase;

// The start phase begins later for an environment without can_generate_early_vmstart.
jvmtiPhase env_phase(const Env *env);

// NULL if there is none yet.
EnvThread *env_thread_find(const Env *env, const Thread *thread);
NEVER_NULL EnvThread *env_thread(Env *env, Thread *thread);

// For GetEnv: JNI_OK or JNI_EVERSION.
jint env_create(jint version, void **result);

// A function group's part in the life of environments. groups.def lists the groups.
typedef struct {
    // Sets or clears the group's entries of vm_events, by event_wanted. Runs after every change to
    // events, callbacks, capabilities or the phase.
    void (*listen)(void);
    // Drops what the group keeps for an environment that is being disposed.
    void (*dispose)(Env *env);
} Group;
