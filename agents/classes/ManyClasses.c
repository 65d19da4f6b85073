// The events of more than a thousand classes, and their replacement in one call.
#include "classes/replacer.h"
#include "support/roll.h"

static const char PREFIX[] = "lab/\xc3\xa9\xe4\xb8\xad\xed\xa0\xb5\xed\xb3\x90";

// The replacer has the hook of `jvmti`.
static jvmtiEnv *watcher;
static Roll hooked, loaded, prepared;

static void mark(Roll *roll, const char *name) {
    if (name && strncmp(name, PREFIX, strlen(PREFIX)) == 0)
        roll_mark(roll, strtol(name + strlen(PREFIX), NULL, 10));
}

static void JNICALL on_hook(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jclass redefined UNUSED,
                            jobject loader UNUSED, const char *name, jobject domain UNUSED,
                            jint length UNUSED, const unsigned char *bytes UNUSED,
                            jint *new_length UNUSED, unsigned char **new_bytes UNUSED) {
    mark(&hooked, name);
}

static void JNICALL on_load_of(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                               jclass type) {
    mark(&loaded, class_name(type).s);
}

static void JNICALL on_prepare(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                               jclass type) {
    mark(&prepared, class_name(type).s);
}

static bool switch_events(jvmtiEventMode mode) {
    return REQUIRE(CALL(watcher, SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                        NULL)) &&
           REQUIRE(CALL(watcher, SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_LOAD, NULL)) &&
           REQUIRE(CALL(watcher, SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_PREPARE, NULL));
}

NATIVE(jboolean, ManyClasses_watch) {
    const jvmtiEventCallbacks callbacks = {
        .ClassFileLoadHook = on_hook, .ClassLoad = on_load_of, .ClassPrepare = on_prepare};
    watcher = new_environment();
    return watcher &&
           REQUIRE(CALL(watcher, SetEventCallbacks, &callbacks, (jint)sizeof callbacks)) &&
           switch_events(JVMTI_ENABLE);
}

NATIVE(void, ManyClasses_checkEvents) {
    switch_events(JVMTI_DISABLE);
    OBSERVE("ClassFileLoadHook", "%s", roll_take(&hooked).s);
    OBSERVE("ClassLoad", "%s", roll_take(&loaded).s);
    OBSERVE("ClassPrepare", "%s", roll_take(&prepared).s);
}

ON_LOAD {
    use_replacer();
}
