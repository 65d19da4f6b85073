// Children print by name and sorted, since the specification gives them no order.
#include <stdlib.h>
#include <string.h>

#include "support/gate.h"
#include "threads/thread_lists.h"

enum { MAX_CHILDREN = 8 };

static Text java_name(JNIEnv *jni, jobject named) {
    return string_text(jni,
                       named ? call_getter(jni, named, "getName", "()Ljava/lang/String;") : NULL);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(((const Text *)left)->s, ((const Text *)right)->s);
}

static Text sorted_names(JNIEnv *jni, References list) {
    if (list.count < 0 || list.count > MAX_CHILDREN) return text("%d of them", list.count);
    Text names[MAX_CHILDREN];
    for (jint i = 0; i < list.count; i++)
        names[i] = java_name(jni, list.items[i]);
    qsort(names, (size_t)list.count, sizeof names[0], compare_texts);
    Text joined = {""};
    for (jint i = 0; i < list.count; i++)
        text_add(&joined, " ", "%s", names[i].s);
    return joined;
}

static int count_with_parent(JNIEnv *jni, References groups) {
    int count = 0;
    for (jint i = 0; i < groups.count; i++)
        count +=
            call_getter(jni, groups.items[i], "getParent", "()Ljava/lang/ThreadGroup;") != NULL;
    return count;
}

NATIVE(void, ThreadGroups_checkTop, jthreadGroup root) {
    References top = {0};
    if (CHECK("GetTopThreadGroups", JVMTI(GetTopThreadGroups, &top.count, &top.items),
              "root %d, with a parent %d", occurrences(jni, top, root),
              count_with_parent(jni, top)))
        release(jni, top);
    jvmtiThreadGroupInfo info = {.parent = root};
    if (CHECK("GetThreadGroupInfo/parent", JVMTI(GetThreadGroupInfo, root, &info), "%s",
              java_name(jni, info.parent).s))
        deallocate(info.name);
}

NATIVE(void, ThreadGroups_describe, jstring id, jthreadGroup group) {
    jvmtiThreadGroupInfo info = {0};
    if (CHECK(ID("GetThreadGroupInfo/%s", string_text(jni, id).s),
              JVMTI(GetThreadGroupInfo, group, &info), "%s in %s, priority %d, daemon %s",
              info.name, java_name(jni, info.parent).s, info.max_priority, truth(info.is_daemon)))
        deallocate(info.name);
}

NATIVE(void, ThreadGroups_listChildren, jstring id, jthreadGroup group) {
    References threads = {.count = -1};
    References groups = {.count = -1};
    if (!CHECK(ID("GetThreadGroupChildren/%s", string_text(jni, id).s),
               JVMTI(GetThreadGroupChildren, group, &threads.count, &threads.items, &groups.count,
                     &groups.items),
               "threads [%s] groups [%s]", sorted_names(jni, threads).s,
               sorted_names(jni, groups).s))
        return;
    release(jni, threads);
    release(jni, groups);
}

NATIVE(void, ThreadGroups_checkArguments, jthreadGroup group, jobject other) {
    jint count = 0;
    jobject *items = NULL;
    jvmtiThreadGroupInfo info = {0};
    CHECK_ERROR("GetTopThreadGroups/null-count", JVMTI(GetTopThreadGroups, NULL, &items));
    CHECK_ERROR("GetTopThreadGroups/null-result", JVMTI(GetTopThreadGroups, &count, NULL));
    CHECK_ERROR("GetThreadGroupInfo/null-result", JVMTI(GetThreadGroupInfo, group, NULL));
    CHECK_ERROR("GetThreadGroupInfo/null-group", JVMTI(GetThreadGroupInfo, NULL, &info));
    CHECK_ERROR("GetThreadGroupInfo/not-a-group", JVMTI(GetThreadGroupInfo, other, &info));
#define CHILDREN(id, ...) \
    CHECK_ERROR("GetThreadGroupChildren/" id, JVMTI(GetThreadGroupChildren, __VA_ARGS__))
    CHILDREN("null-group", NULL, &count, &items, &count, &items);
    CHILDREN("not-a-group", other, &count, &items, &count, &items);
    CHILDREN("null-thread-count", group, NULL, &items, &count, &items);
    CHILDREN("null-threads", group, &count, NULL, &count, &items);
    CHILDREN("null-group-count", group, &count, &items, NULL, &items);
    CHILDREN("null-groups", group, &count, &items, &count, NULL);
}

ON_LOAD {
}
