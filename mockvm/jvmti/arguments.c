#include "jvmti/arguments.h"

#include "jvmti/frame.h"
#include "runtime/library.h"

// No host has this much, and a sanitizer's malloc would end the process for being asked.
#define HOPELESS_SIZE (UINT64_C(1) << 39)

void *(*allocate_for_agent)(size_t size) = malloc;

jvmtiError get_thread(jthread reference, Thread **thread) {
    Object *object = dereference(reference);
    *thread = object ? thread_of(object) : NULL;
    return *thread ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_THREAD;
}

jvmtiError get_thread_or_current(jthread reference, Thread **thread) {
    if (reference) return get_thread(reference, thread);
    *thread = thread_current();
    return *thread ? JVMTI_ERROR_NONE : JVMTI_ERROR_UNATTACHED_THREAD;
}

jvmtiError get_live_thread(jthread reference, Thread **thread) {
    TRY(get_thread_or_current(reference, thread));
    // The main thread runs agents' code in the early start phase, before it has its Thread object.
    bool is_alive = (*thread)->life == THREAD_ALIVE || *thread == thread_current();
    return is_alive ? JVMTI_ERROR_NONE : JVMTI_ERROR_THREAD_NOT_ALIVE;
}

jvmtiError get_thread_group(jthreadGroup reference, Object **group) {
    *group = dereference(reference);
    bool is_group = is_instance(*group, library.thread_group);
    return is_group ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_THREAD_GROUP;
}

jvmtiError get_object(jobject reference, Object **object) {
    *object = dereference(reference);
    return *object ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_OBJECT;
}

jvmtiError get_class(jclass reference, Class **class) {
    Object *mirror = dereference(reference);
    *class = mirror ? class_of_mirror(mirror) : NULL;
    return *class ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_CLASS;
}

jvmtiError get_method(jmethodID id, Method **method) {
    *method = method_of_id(id);
    return *method ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_METHODID;
}

jvmtiError get_field(jclass reference, jfieldID id, Field **field) {
    Class *class;
    TRY(get_class(reference, &class));
    *field = field_of_id(id);
    bool belongs = *field && is_assignable(class, (*field)->class);
    return belongs ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_FIELDID;
}

jobject give_reference(Object *object) {
    return new_local(thread_current(), object);
}

jvmtiError give_memory(size_t size, void *result) {
    void *memory = size && size < HOPELESS_SIZE ? allocate_for_agent(size) : NULL;
    memcpy(result, &memory, sizeof memory);
    if (size && !memory) return JVMTI_ERROR_OUT_OF_MEMORY;
    if (memory) call_remember(memory);
    return JVMTI_ERROR_NONE;
}

jvmtiError give_copy(const void *data, size_t size, void *result) {
    void *memory;
    TRY(give_memory(size, &memory));
    if (size) memcpy(memory, data, size);
    memcpy(result, &memory, sizeof memory);
    return JVMTI_ERROR_NONE;
}

jvmtiError give_text(const char *text, char **result) {
    return result ? give_copy(text, text ? strlen(text) + 1 : 0, result) : JVMTI_ERROR_NONE;
}

jvmtiError give_references(const Vector *objects, jint *count, jobject **result) {
    TRY(give_memory(objects->count * sizeof(jobject), result));
    for (uint32_t i = 0; i < objects->count; i++)
        (*result)[i] = give_reference(objects->items[i]);
    *count = (jint)objects->count;
    return JVMTI_ERROR_NONE;
}
