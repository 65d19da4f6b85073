// JNI references and ids. None is a raw pointer, so a stale or made-up one is told from a good one.
#pragma once

#include <jni.h>

#include "threads/thread.h"

// NULL for NULL, for a cleared weak reference and for anything that is no live reference.
Object *dereference(jobject reference);
// JNIInvalidRefType for NULL and for anything that is no live reference.
jobjectRefType reference_type(jobject reference);
// The thread of a local reference; NULL for anything else.
Thread *reference_owner(jobject reference);

// All give NULL for NULL. A local one belongs to the thread's innermost local frame.
jobject new_local(Thread *self, Object *object);
jobject new_global(Object *object);
jweak new_weak(Object *object);
void delete_reference(jobject reference);

// Around a native method or a callback. Popping also drops frames that native code left open.
typedef uint32_t LocalMark;
LocalMark push_locals(Thread *self);
void pop_locals(Thread *self, LocalMark mark);
// For a thread that ends or detaches.
void free_locals(Thread *self);

// `frame` is the Java frame that was on top when the reference was made, or NULL.
void for_each_local(Thread *thread, void (*visit)(Object *object, Frame *frame, void *data),
                    void *data);
void for_each_global(void (*visit)(Object *object, void *data), void *data);

jmethodID method_id(const Method *method);
jfieldID field_id(const Field *field);
// NULL for NULL, for anything that is no id, and once the member's class has been unloaded.
Method *method_of_id(jmethodID id);
Field *field_of_id(jfieldID id);
// The husk that the id of an unloaded class's member names; NULL for any other value.
const Method *unloaded_method_of_id(jmethodID id);
const Field *unloaded_field_of_id(jfieldID id);

// A reference becomes a local one. `type` is the first character of a descriptor.
jvalue to_jvalue(Thread *self, Value value, char type);
