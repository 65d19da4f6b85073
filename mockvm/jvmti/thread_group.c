// The Thread Group group.
#include "jvmti/functions.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"

static Value read_field(Object *group, const char *name, const char *descriptor) {
    return *field_value(library_field(library.thread_group, name, descriptor), group);
}

jvmtiError jvmti_GetTopThreadGroups(UNUSED Env *env, jint *group_count_ptr,
                                    jthreadGroup **groups_ptr) {
    void *root = static_value(library_field(library.thread_group, "SYSTEM", GROUP_TYPE))->ref;
    return give_references(&(Vector){.items = &root, .count = 1}, group_count_ptr, groups_ptr);
}

jvmtiError jvmti_GetThreadGroupInfo(UNUSED Env *env, jthreadGroup group,
                                    jvmtiThreadGroupInfo *info_ptr) {
    Object *object;
    TRY(get_thread_group(group, &object));
    const Object *string = read_field(object, "name", STRING_TYPE).ref;
    char *name = string ? string_to_text(string) : NULL;
    jvmtiError error = give_text(name, &info_ptr->name);
    free(name);
    if (error) return error;
    info_ptr->parent = give_reference(read_field(object, "parent", GROUP_TYPE).ref);
    info_ptr->max_priority = read_field(object, "maxPriority", "I").i;
    info_ptr->is_daemon = (jboolean)read_field(object, "daemon", "Z").i;
    return JVMTI_ERROR_NONE;
}

static jvmtiError give_threads(const Object *group, jint *count, jthread **result) {
    Vector members = {0};
    FOR_EACH_THREAD(thread, &platform_threads) {
        if (thread->is_agent) continue;
        if (field_value(library.thread_group_field, thread->object)->ref == group) {
            vector_push(&members, thread->object);
        }
    }
    jvmtiError error = give_references(&members, count, result);
    vector_clear(&members);
    return error;
}

static jvmtiError give_subgroups(Object *group, jint *count, jthreadGroup **result) {
    Object *array = read_field(group, "groups", "[" GROUP_TYPE).ref;
    Vector subgroups = {0};
    // A group whose constructor has not run has no array.
    if (array)
        subgroups = (Vector){.items = ELEMENTS(void *, array), .count = (uint32_t)array->length};
    return give_references(&subgroups, count, result);
}

jvmtiError jvmti_GetThreadGroupChildren(UNUSED Env *env, jthreadGroup group, jint *thread_count_ptr,
                                        jthread **threads_ptr, jint *group_count_ptr,
                                        jthreadGroup **groups_ptr) {
    Object *object;
    TRY(get_thread_group(group, &object));
    TRY(give_threads(object, thread_count_ptr, threads_ptr));
    return give_subgroups(object, group_count_ptr, groups_ptr);
}
