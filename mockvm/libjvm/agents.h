// Native agents that the options name.
#pragma once

#include <jni.h>
#include <stdbool.h>

// Copies both texts.
void agents_add(const char *name, bool is_path, const char *options);
// Opens each and runs its Agent_OnLoad. False, after a message, at the first that fails.
bool agents_load(JavaVM *vm);
// Runs Agent_OnUnload. The libraries stay open, since their threads may be stopped inside them.
void agents_unload(JavaVM *vm);
