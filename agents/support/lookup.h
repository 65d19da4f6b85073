// Finding methods, frames, fields and the carrier. References returned are local.
#ifndef SUPPORT_LOOKUP_H
#define SUPPORT_LOOKUP_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// The first method of that name declared by the class; NULL, with the scope blocked, if none.
jmethodID find_method(jclass klass, const char *name);

// The depth of the topmost frame of a method of that name; -1, with the scope blocked, if none.
jint find_frame(jthread thread, const char *method);

// Instance fields. A missing one blocks the scope and reads as NULL or 0.
jobject object_field(JNIEnv *jni, jobject object, const char *name, const char *signature);
jint int_field(JNIEnv *jni, jobject object, const char *name);

// The result of toString(), or "null". This runs Java code.
Text to_string(JNIEnv *jni, jobject object);

// Whether the object's class or a superclass has that name, as in "java/lang/Thread".
bool is_instance(JNIEnv *jni, jobject object, const char *name);

bool is_carrier(JNIEnv *jni, jthread thread);
// The first carrier among the live threads, or NULL. Most JVMTI functions would take that NULL for
// the current thread, so a check uses need_carrier.
jthread find_carrier(JNIEnv *jni);
// The same for the checks at and below `id`, once a virtual thread has run. If it is NULL they are
// unsupported on a VM whose virtual threads have no carriers, and blocked on any other.
jthread need_carrier(JNIEnv *jni, const char *id);

#endif
