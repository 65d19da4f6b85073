// The native half of gate.Occasion, which raises each kind of event in several ways.
#ifndef SUPPORT_OCCASIONS_H
#define SUPPORT_OCCASIONS_H

#include "support/any_event.h"

typedef struct {
    // On the main thread as a trial begins, before its target is started. May be NULL.
    void (*begin)(void);
    // On the target, just before the event, in the frame of a native method. False leaves the
    // switching point to the fixture's Director. May be NULL.
    bool (*at_switching_point)(JNIEnv *jni);
    // The event of the occasion. Events that this raises in turn go to `on_other`.
    void (*on_occasion)(const Event *event);
    // Any other event that is enabled. May be NULL.
    void (*on_other)(const Event *event);
} OccasionHandlers;

// Call in ON_LOAD.
void use_occasions(const OccasionHandlers *chosen);

// The event of the occasion whose scope is open.
extern jvmtiEvent occasion_event;
// Whether the calling thread is inside `on_occasion`.
bool is_in_occasion(void);
// Whether gate.Operations declares the method.
bool is_operation(jmethodID method);

bool is_end_of_thread(jvmtiEvent kind);
// Some VMs cannot enable these events for one thread, which is for other cases to report.
bool is_enabled_globally(jvmtiEvent kind);

// Switches the occasion's event for a thread, or with NULL for all. Switching it on also sets the
// breakpoint or the watch that it needs. The end of the trial undoes both.
void switch_occasion(jvmtiEventMode mode, jthread thread);
// Clears that breakpoint or watch, and leaves the event as it is.
void withdraw_occasion(void);

#endif
