// What many functions do with their arguments and results.
#pragma once

#include "jvmti/environment.h"

// Returns from the function with the error, if there is one.
#define TRY(call)                                    \
    do {                                             \
        jvmtiError tried = (call);                   \
        if (tried != JVMTI_ERROR_NONE) return tried; \
    } while (0)

// INVALID_THREAD, also for NULL.
jvmtiError get_thread(jthread reference, Thread **thread);
// NULL means the caller.
jvmtiError get_thread_or_current(jthread reference, Thread **thread);
// NULL means the caller; THREAD_NOT_ALIVE too.
jvmtiError get_live_thread(jthread reference, Thread **thread);
// INVALID_THREAD_GROUP, INVALID_OBJECT, INVALID_CLASS, INVALID_METHODID.
jvmtiError get_thread_group(jthreadGroup reference, Object **group);
jvmtiError get_object(jobject reference, Object **object);
jvmtiError get_class(jclass reference, Class **class);
jvmtiError get_method(jmethodID id, Method **method);
// INVALID_CLASS; INVALID_FIELDID unless the class declares or inherits the field.
jvmtiError get_field(jclass reference, jfieldID id, Field **field);

// malloc, unless an allocation is to fail.
extern void *(*allocate_for_agent)(size_t size);

// A local reference of the calling thread.
jobject give_reference(Object *object);
// Memory for the agent to Deallocate. OUT_OF_MEMORY can come from any of them, and the wrapper then
// frees what the same call was given before. `result` is the address of a pointer of any type.
// A size of 0 gives NULL.
jvmtiError give_memory(size_t size, void *result);
jvmtiError give_copy(const void *data, size_t size, void *result);
// Does nothing if `result` is NULL; a NULL text gives NULL.
jvmtiError give_text(const char *text, char **result);
// An array of local references to a Vector of Object.
jvmtiError give_references(const Vector *objects, jint *count, jobject **result);
