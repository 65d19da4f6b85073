// The JVMTI functions whose results are more than their parameters' kinds say: structures that hold
// references or further blocks, and memory itself.
#include "ids.h"
#include "jni_functions.h"
#include "jvmti_functions.h"
#include "locals.h"
#include "memory.h"

#define GIVES_LIST(list, count) \
    gives_block(call, env->real, list, (size_t)(count) * sizeof **(list))

SPECIAL(Allocate, jlong size, unsigned char **memory) {
    REAL_OR_RETURN(Allocate, size, memory);
    gives_empty_block(call, env->real, memory, (size_t)size);
    return JVMTI_ERROR_NONE;
}

SPECIAL(Deallocate, unsigned char *memory) {
    if (env->is_disposed) return REAL(Deallocate, NULL);
    unsigned char *for_vm = take_block(call, memory);
    return for_vm || !memory ? REAL(Deallocate, for_vm) : JVMTI_ERROR_NONE;
}

SPECIAL(DisposeEnvironment) {
    REAL_OR_RETURN(DisposeEnvironment);
    env->is_disposed = true;
    if (call->activation) call->activation->has_disposed = true;
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetThreadInfo, jthread thread, jvmtiThreadInfo *info) {
    REAL_OR_RETURN(GetThreadInfo, thread, info);
    gives_text(call, env->real, &info->name);
    gives_local(call, info->thread_group, A_GROUP);
    gives_local(call, info->context_class_loader, A_LOADER);
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetThreadGroupInfo, jthreadGroup group, jvmtiThreadGroupInfo *info) {
    REAL_OR_RETURN(GetThreadGroupInfo, group, info);
    gives_text(call, env->real, &info->name);
    gives_local(call, info->parent, A_GROUP);
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetOwnedMonitorStackDepthInfo, jthread thread, jint *count,
        jvmtiMonitorStackDepthInfo **list) {
    REAL_OR_RETURN(GetOwnedMonitorStackDepthInfo, thread, count, list);
    if (*list) gives_locals(call, &(*list)->monitor, *count, sizeof **list);
    GIVES_LIST(list, *count);
    return JVMTI_ERROR_NONE;
}

// NOLINTBEGIN(bugprone-sizeof-expression): the elements are pointers.
SPECIAL(GetObjectMonitorUsage, jobject object, jvmtiMonitorUsage *usage) {
    REAL_OR_RETURN(GetObjectMonitorUsage, object, usage);
    gives_local(call, usage->owner, A_THREAD);
    gives_locals(call, usage->waiters, usage->waiter_count, sizeof(jthread));
    gives_locals(call, usage->notify_waiters, usage->notify_waiter_count, sizeof(jthread));
    GIVES_LIST(&usage->waiters, usage->waiter_count);
    GIVES_LIST(&usage->notify_waiters, usage->notify_waiter_count);
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetClassFields, jclass class, jint *count, jfieldID **fields) {
    REAL_OR_RETURN(GetClassFields, class, count, fields);
    for (jint i = 0; *fields && i < *count; i++)
        gives_bare_field((*fields)[i]);
    GIVES_LIST(fields, *count);
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetSystemProperties, jint *count, char ***keys) {
    REAL_OR_RETURN(GetSystemProperties, count, keys);
    GIVES_LIST(keys, *count);
    for (jint i = 0; *keys && i < *count; i++)
        gives_text(call, env->real, &(*keys)[i]);
    return JVMTI_ERROR_NONE;
}
// NOLINTEND(bugprone-sizeof-expression)

// The frames lie in the same block, wherever the VM has put them, so it is not copied.
static void gives_stacks(AgentCall *call, jvmtiStackInfo *stacks, jint count) {
    if (stacks) gives_locals(call, &stacks->thread, count, sizeof *stacks);
    gives_unguarded_block(call, stacks);
}

SPECIAL(GetAllStackTraces, jint most_frames, jvmtiStackInfo **stacks, jint *count) {
    REAL_OR_RETURN(GetAllStackTraces, most_frames, stacks, count);
    gives_stacks(call, *stacks, *count);
    return JVMTI_ERROR_NONE;
}

// The threads in its result may be the caller's own references, so they are not noted as new ones.
SPECIAL(GetThreadListStackTraces, jint count, const jthread *threads, jint most_frames,
        jvmtiStackInfo **stacks) {
    REAL_OR_RETURN(GetThreadListStackTraces, count, threads, most_frames, stacks);
    gives_stacks(call, *stacks, 0);
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetLocalVariableTable, jmethodID method, jint *count, jvmtiLocalVariableEntry **table) {
    REAL_OR_RETURN(GetLocalVariableTable, method, count, table);
    GIVES_LIST(table, *count);
    for (jint i = 0; *table && i < *count; i++) {
        gives_text(call, env->real, &(*table)[i].name);
        gives_text(call, env->real, &(*table)[i].signature);
        gives_text(call, env->real, &(*table)[i].generic_signature);
    }
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetJNIFunctionTable, jniNativeInterface **table) {
    REAL_OR_RETURN(GetJNIFunctionTable, table);
    gives_unguarded_block(call, *table);
    return JVMTI_ERROR_NONE;
}

SPECIAL(SetJNIFunctionTable, const jniNativeInterface *table) {
    REAL_OR_RETURN(SetJNIFunctionTable, table);
    leave_jni_table();
    return JVMTI_ERROR_NONE;
}

void enter_result_specials(void) {
    ENTER_SPECIAL(Allocate);
    ENTER_SPECIAL(Deallocate);
    ENTER_SPECIAL(DisposeEnvironment);
    ENTER_SPECIAL(GetThreadInfo);
    ENTER_SPECIAL(GetThreadGroupInfo);
    ENTER_SPECIAL(GetOwnedMonitorStackDepthInfo);
    ENTER_SPECIAL(GetObjectMonitorUsage);
    ENTER_SPECIAL(GetClassFields);
    ENTER_SPECIAL(GetSystemProperties);
    ENTER_SPECIAL(GetAllStackTraces);
    ENTER_SPECIAL(GetThreadListStackTraces);
    ENTER_SPECIAL(GetLocalVariableTable);
    ENTER_SPECIAL(GetJNIFunctionTable);
    ENTER_SPECIAL(SetJNIFunctionTable);
}
