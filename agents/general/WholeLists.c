// Hands each list to a judge of the fixture, which knows what belongs in it.
#include "support/gate.h"
#include "support/references.h"

// What the judge says, unless an element is no local reference.
static Text judged(JNIEnv *jni, References list, jobject judge) {
    bool are_local = true;
    jclass object_class = JNI(FindClass, "java/lang/Object");
    jobjectArray array =
        no_exception(jni) ? JNI(NewObjectArray, list.count, object_class, NULL) : NULL;
    for (jint i = 0; no_exception(jni) && array && i < list.count; i++) {
        are_local &= JNI(GetObjectRefType, list.items[i]) == JNILocalRefType;
        JNI(SetObjectArrayElement, array, i, list.items[i]);
    }
    if (!are_local) {
        deallocate((void *)list.items);
        return text("an element is no local reference");
    }
    release(jni, list);
    jmethodID apply = JNI(GetMethodID, JNI(GetObjectClass, judge), "apply",
                          "(Ljava/lang/Object;)Ljava/lang/Object;");
    jstring verdict = no_exception(jni) ? JNI(CallObjectMethod, judge, apply, array) : NULL;
    return no_exception(jni) ? string_text(jni, verdict) : text("the judge has failed");
}

// For a function whose last parameters are a count and a list.
#define CHECK_LIST(id, ...) \
    References list = {0};  \
    CHECK(id, JVMTI(__VA_ARGS__, &list.count, &list.items), "%s", judged(jni, list, judge).s)

NATIVE(void, WholeLists_checkLoaderClasses, jstring id, jobject loader, jobject judge) {
    CHECK_LIST(string_text(jni, id).s, GetClassLoaderClasses, loader);
}

NATIVE(void, WholeLists_checkLoadedClasses, jobject judge) {
    CHECK_LIST("GetLoadedClasses", GetLoadedClasses);
}

NATIVE(void, WholeLists_checkModules, jobject judge) {
    if (!has_version("GetAllModules", 9)) return;
    CHECK_LIST("GetAllModules", GetAllModules);
}

NATIVE(void, WholeLists_checkThreads, jobject judge) {
    CHECK_LIST("GetAllThreads", GetAllThreads);
}

NATIVE(void, WholeLists_checkTopGroups, jobject judge) {
    CHECK_LIST("GetTopThreadGroups", GetTopThreadGroups);
}

NATIVE(void, WholeLists_checkChildren, jstring id, jthreadGroup group, jobject of_threads,
       jobject of_groups) {
    References threads = {0}, groups = {0};
    CHECK(ID("GetThreadGroupChildren/%s", string_text(jni, id).s),
          JVMTI(GetThreadGroupChildren, group, &threads.count, &threads.items, &groups.count,
                &groups.items),
          "threads: %s; groups: %s", judged(jni, threads, of_threads).s,
          judged(jni, groups, of_groups).s);
}

ON_LOAD {
}
