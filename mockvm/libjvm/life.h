// Wiring the layers together, and starting and ending the VM.
#pragma once

#include "jni/jni_env.h"

// On success the caller is the main thread, inside the VM. A failure has printed its message.
jint vm_start(JavaVM *vm, const JavaVMInitArgs *arguments);
// Waits for the other threads, runs the shutdown hooks, and ends the VM.
void vm_shut_down(Thread *self);
// Whether no other thread will run again. Needs no baton.
bool vm_has_ended(void);
