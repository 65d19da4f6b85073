// A group or loader prints as "own" if it is the one that the thread's Java getter returns.
#include <string.h>

#include "support/gate.h"
#include "threads/thread_lists.h"

static const char *compare(JNIEnv *jni, jobject reported, jobject own) {
    if (!reported) return "null";
    return JNI(IsSameObject, reported, own) ? "own" : "other";
}

static void describe(JNIEnv *jni, const char *id, jthread argument, jthread thread) {
    jobject group = java_group(jni, thread);
    jobject loader = call_getter(jni, thread, "getContextClassLoader", "()Ljava/lang/ClassLoader;");
    jvmtiThreadInfo info = {0};
    if (CHECK(id, JVMTI(GetThreadInfo, argument, &info),
              "'%s' priority %d daemon %s group %s loader %s", info.name, info.priority,
              truth(info.is_daemon), compare(jni, info.thread_group, group),
              compare(jni, info.context_class_loader, loader)))
        deallocate(info.name);
}

static void describe_carrier(JNIEnv *jni, jthread carrier) {
    Text name = string_text(jni, call_getter(jni, carrier, "getName", "()Ljava/lang/String;"));
    jobject group = java_group(jni, carrier);
    jvmtiThreadInfo info = {0};
    if (CHECK("info", JVMTI(GetThreadInfo, carrier, &info), "name %s group %s",
              strcmp(info.name, name.s) == 0 ? "own" : info.name,
              compare(jni, info.thread_group, group)))
        deallocate(info.name);
}

static void probe(JNIEnv *jni, const Situation *at) {
    if (at->kind == KIND_CARRIER)
        describe_carrier(jni, at->subject);
    else
        describe(jni, "info", at->thread, at->subject);
    check_listed(jni, "GetAllThreads", at->subject);
    jthreadGroup group = java_group(jni, at->subject);
    if (group) check_in_group(jni, "GetThreadGroupChildren", group, at->subject);
    if (!at->self) return;
    jthread current = NULL;
    CHECK("GetCurrentThread", JVMTI(GetCurrentThread, &current), "%s",
          compare(jni, current, at->subject));
}

NATIVE(void, ThreadInfo_describe, jstring id, jthread argument) {
    jthread thread = argument;
    if (thread || REQUIRE(JVMTI(GetCurrentThread, &thread)))
        describe(jni, string_text(jni, id).s, argument, thread);
}

static int count_members(JNIEnv *jni, References all, jobjectArray threads) {
    int listed = 0;
    for (jsize i = 0; i < JNI(GetArrayLength, threads); i++) {
        jthread thread = JNI(GetObjectArrayElement, threads, i);
        listed += occurrences(jni, all, thread);
        JNI(DeleteLocalRef, thread);
    }
    return listed;
}

NATIVE(void, ThreadInfo_countListed, jstring id, jobjectArray threads) {
    References all = {0};
    if (CHECK(ID("%s/GetAllThreads", string_text(jni, id).s),
              JVMTI(GetAllThreads, &all.count, &all.items), "%d", count_members(jni, all, threads)))
        release(jni, all);
}

NATIVE(void, ThreadInfo_checkArguments) {
    jvmtiThreadInfo info = {0};
    References all = {0};
    CHECK_ERROR("GetThreadInfo/not-a-thread", JVMTI(GetThreadInfo, klass, &info));
    CHECK_ERROR("GetThreadInfo/null-result", JVMTI(GetThreadInfo, NULL, NULL));
    CHECK_ERROR("GetCurrentThread/null-result", JVMTI(GetCurrentThread, NULL));
    CHECK_ERROR("GetAllThreads/null-count", JVMTI(GetAllThreads, NULL, &all.items));
    CHECK_ERROR("GetAllThreads/null-result", JVMTI(GetAllThreads, &all.count, NULL));
}

ON_LOAD {
    use_situations(probe, NULL);
}
