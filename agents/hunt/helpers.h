// The prototypes of the helpers, and the callbacks and constants that a call can be given.
#ifndef HUNT_HELPERS_H
#define HUNT_HELPERS_H

#include "hunt/round.h"

#define GUARD(name, ...) bool name(Round *r, ##__VA_ARGS__);
#define ACTION(name, ...) void name(Round *r, ##__VA_ARGS__);
#include "hunt/helpers.def"
#undef GUARD
#undef ACTION

// Where check_events enables its event. The last two enable it at both levels, and disable one.
enum { FOR_THREAD, FOR_ALL, LEFT_FOR_THREAD, LEFT_FOR_ALL };

extern const jvmtiHeapCallbacks heap_callbacks;
extern const jlong walk_tag;
extern char *prefixes[];

jint read_stack(Round *r);
void JNICALL do_nothing(jvmtiEnv *env, JNIEnv *jni, void *argument);
void JNICALL ignore_event(jvmtiEnv *env, ...);
jvmtiIterationControl JNICALL on_old_object(jlong class_tag, jlong size, jlong *tag, void *data);
jvmtiIterationControl JNICALL on_old_root(jvmtiHeapRootKind kind, jlong class_tag, jlong size,
                                          jlong *tag, void *data);
jvmtiIterationControl JNICALL on_old_stack_root(jvmtiHeapRootKind kind, jlong class_tag, jlong size,
                                                jlong *tag, jlong thread_tag, jint depth,
                                                jmethodID method, jint slot, void *data);
jvmtiIterationControl JNICALL on_old_reference(jvmtiObjectReferenceKind kind, jlong class_tag,
                                               jlong size, jlong *tag, jlong referrer_tag,
                                               jint index, void *data);

#endif
