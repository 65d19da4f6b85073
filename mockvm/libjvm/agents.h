// Native agents: opening their libraries, and calling their three entry points.
#pragma once

#include <jni.h>

#include "threads/thread.h"

typedef struct Agent Agent;

// Copies both texts. Unless `is_path`, the file is libNAME.so on the library path. An agent
// that is statically linked needs no file.
// `options` is NULL if none were given, not even empty ones.
Agent *agent_create(const char *name, bool is_path, const char *options);

// How starting an agent went.
typedef struct {
    char *failure;     // NULL if it has started; otherwise why not, which the caller frees
    jint entry_result; // what its entry point returned, or JNI_OK if that was never reached
} AgentStart;

// Names an agent to be loaded when the VM starts.
void agents_add(Agent *agent);
// Runs Agent_OnLoad of each of those. False, after a message, at the first that fails.
bool agents_load(JavaVM *vm);
// Runs Agent_OnAttach on the current thread. An agent that fails to start is freed.
AgentStart agent_attach(Agent *agent, Thread *self);
// Runs Agent_OnUnload of each agent that has started. The libraries stay open, since their threads
// may be stopped inside them.
void agents_unload(JavaVM *vm);
