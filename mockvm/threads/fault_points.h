// The places in the core where a fault may step in. Without one, each does nothing or says no.
#pragma once

#include "threads/thread.h"

typedef struct {
    // Its `suspended` has just been set or cleared.
    void (*suspension_changed)(Thread *thread);
    // Whether a thread that was suspended while it was mounting gets its carrier all the same.
    bool (*mounts_while_suspended)(const Thread *thread);
    // The object's monitor has no owner, and its contenders are about to be woken.
    void (*monitor_freed)(const Object *object);
    // Whether an enabled JVMTI event is not sent. The thread is NULL for an event that has none.
    bool (*loses_event)(const Thread *thread, int event);
    // The top frame's MethodExit is about to be sent with these two arguments.
    void (*describes_exit)(const Thread *thread, bool *by_exception, Value *result);
    // Whether new bytes for the class are installed without being verified.
    bool (*skips_verification)(const Class *class);
    // A retransformation starts from these bytes, a copy of the class's current class file.
    void (*class_file_rebuilt)(const Class *class, Bytes *bytes);
    // Whether the JVMTI function of that name goes on, though a guard has found that jvmtiError.
    bool (*skips_guard)(const char *function, int error);
    // A heap walk is about to read this string for the agent. It may have no characters yet.
    void (*reads_string)(Object *string);
    // Whether a JNI function stores into a watched field before it sends FieldModification.
    bool (*stores_before_event)(const Field *field);
    // FieldAccess or FieldModification is about to be sent with this location in the frame.
    void (*locates_field_use)(const Frame *frame, const Field *field, int64_t *location);
} FaultPoints;

extern FaultPoints fault_points;
