// Native agents that the options name.
#pragma once

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

#define AT_START (-1)

// Copies both texts. `attach_time` is on the virtual clock, or AT_START.
void agents_add(const char *name, bool is_path, const char *options, int64_t attach_time);
// Opens each and runs its Agent_OnLoad. False, after a message, at the first that fails.
bool agents_load(JavaVM *vm);
// In the live phase: has the others attached when their time comes. A failure is only reported.
void agents_await_attachment(void);
// Runs Agent_OnUnload. The libraries stay open, since their threads may be stopped inside them.
void agents_unload(JavaVM *vm);
