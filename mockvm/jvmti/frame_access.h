// What the functions that read or change another thread's frames have in common.
#pragma once

#include "jvmti/arguments.h"
#include "runtime/settings.h"

// THREAD_NOT_SUSPENDED unless the thread is suspended or is the caller.
jvmtiError require_still(const Thread *thread);
// A live thread that is still; NULL means the caller.
jvmtiError get_still_thread(jthread reference, Thread **thread);
// ILLEGAL_ARGUMENT, NO_MORE_FRAMES.
jvmtiError get_frame(const Thread *thread, jint depth, Frame **frame);
// The same, and OPAQUE_FRAME for a native method.
jvmtiError get_java_frame(const Thread *thread, jint depth, Frame **frame);
// The same, and OPAQUE_FRAME if the choice frames-declined names this use.
typedef enum { FRAME_READ = 1, FRAME_WRITE, FRAME_WATCH } FrameUse;
jvmtiError get_frame_for(FrameUse use, const Thread *thread, jint depth, Frame **frame);
// OPAQUE_FRAME if the profile keeps a change from reaching that frame of a virtual thread.
jvmtiError require_reach(Reach reach, const Thread *thread, jint depth);
// The top frame, if it can be left on request: a Java frame in reach, with no request pending.
jvmtiError get_frame_to_leave(const Thread *thread, Reach reach, Frame **frame);

// NULL is a value too; INVALID_OBJECT for what is no reference.
jvmtiError get_reference_value(jobject reference, Value *value);
// Whether code of the method may keep the object, or NULL, in a variable of that type. Loads
// nothing.
bool fits_type(const Object *object, const char *type, const Method *method);
