// A correct agent that calls the functions with several allocations each, and prints what they
// gave.
#include <jvmti.h>
#include <stdio.h>

#define GIVES(function, ...) gave(#function, (*jvmti)->function(jvmti, __VA_ARGS__))
#define FREE(memory) (*jvmti)->Deallocate(jvmti, (unsigned char *)(memory))

static int gave(const char *function, jvmtiError error) {
    printf("%s %d\n", function, error);
    return error == JVMTI_ERROR_NONE;
}

static void describe_method(jvmtiEnv *jvmti, jmethodID method) {
    char *name, *signature;
    jint count;
    jvmtiLocalVariableEntry *locals;
    if (GIVES(GetMethodName, method, &name, &signature, NULL)) FREE(name), FREE(signature);
    if (!GIVES(GetLocalVariableTable, method, &count, &locals)) return;
    for (jint i = 0; i < count; i++)
        FREE(locals[i].name), FREE(locals[i].signature), FREE(locals[i].generic_signature);
    FREE(locals);
}

static void JNICALL on_init(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread) {
    jclass main = (*jni)->FindClass(jni, "Launched");
    describe_method(jvmti, (*jni)->GetStaticMethodID(jni, main, "main", "([Ljava/lang/String;)V"));
    jint count, group_count;
    jthread *threads, *groups;
    jvmtiThreadInfo info;
    jvmtiStackInfo *stacks;
    jlong tag = 1, *tags;
    if (GIVES(GetThreadInfo, thread, &info)) {
        FREE(info.name);
        if (GIVES(GetThreadGroupChildren, info.thread_group, &count, &threads, &group_count,
                  &groups))
            FREE(threads), FREE(groups);
    }
    if (GIVES(GetAllStackTraces, 8, &stacks, &count)) FREE(stacks);
    (*jvmti)->SetTag(jvmti, thread, tag);
    if (GIVES(GetObjectsWithTags, 1, &tag, &count, &threads, &tags)) FREE(threads), FREE(tags);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    jvmtiEnv *jvmti;
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
    jvmtiCapabilities wanted = {.can_tag_objects = 1, .can_access_local_variables = 1};
    (*jvmti)->AddCapabilities(jvmti, &wanted);
    jvmtiEventCallbacks callbacks = {.VMInit = on_init};
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
}
