#include "support/names.h"

#include <string.h>

#include "model/later_capabilities.h"
#include "support/agent.h"
#include "support/lookup.h"

typedef struct {
    jint value;
    const char *name;
} Constant;

static const Constant errors[] = {
#define ERROR(name, ...) {JVMTI_ERROR_##name, #name},
#include "model/errors.def"
};

// From the general to the particular, as the specification nests its questions.
#define STATE(name) {JVMTI_THREAD_STATE_##name, #name}
static const Constant state_bits[] = {
    STATE(ALIVE),
    STATE(TERMINATED),
    STATE(RUNNABLE),
    STATE(BLOCKED_ON_MONITOR_ENTER),
    STATE(WAITING),
    STATE(WAITING_INDEFINITELY),
    STATE(WAITING_WITH_TIMEOUT),
    STATE(SLEEPING),
    STATE(IN_OBJECT_WAIT),
    STATE(PARKED),
    STATE(SUSPENDED),
    STATE(INTERRUPTED),
    STATE(IN_NATIVE),
};

Text error_name(jvmtiError error) {
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].value == (jint)error) return text("%s", errors[i].name);
    return text("error %d", (int)error);
}

static void add_if(bool present, Text *names, const char *name) {
    if (present) text_add(names, " ", "%s", name);
}

Text capability_names(const jvmtiCapabilities *capabilities) {
    Text names = {""};
#define CAPABILITY(name) add_if(capabilities->name, &names, #name);
#include "model/capabilities.def"
#define ADD_LATER(name, place, since) \
    add_if(jvmti_version >= (since) && has_capability_at(capabilities, place), &names, #name);
    LATER_CAPABILITIES(ADD_LATER)
    return names.s[0] ? names : text("none");
}

Text state_names(jint state) {
    Text names = {""};
    for (int i = 0; i < COUNT_OF(state_bits); i++)
        add_if(state & state_bits[i].value, &names, state_bits[i].name);
    return names.s[0] ? names : text("0");
}

const char *truth(bool value) {
    return value ? "true" : "false";
}

static Text failure(jvmtiError error) {
    return text("<%s>", error_name(error).s);
}

static Text take_string(char *allocated) {
    Text copy = text("%s", allocated ? allocated : "null");
    deallocate(allocated);
    return copy;
}

Text class_name(jclass klass) {
    char *allocated = NULL;
    jvmtiError error = JVMTI(GetClassSignature, klass, &allocated, NULL);
    if (error) return failure(error);
    Text signature = take_string(allocated);
    if (signature.s[0] != 'L') return signature;
    // After a dot comes the suffix of a hidden class, which is often an address.
    return text("%.*s", (int)strcspn(signature.s + 1, ".;"), signature.s + 1);
}

Text method_name(jmethodID method) {
    char *name = NULL;
    jvmtiError error = JVMTI(GetMethodName, method, &name, NULL, NULL);
    return error ? failure(error) : take_string(name);
}

Text qualified_method_name(JNIEnv *jni, jmethodID method) {
    jclass klass = NULL;
    jvmtiError error = JVMTI(GetMethodDeclaringClass, method, &klass);
    if (error) return failure(error);
    Text name = text("%s.%s", class_name(klass).s, method_name(method).s);
    JNI(DeleteLocalRef, klass);
    return name;
}

Text thread_name(JNIEnv *jni, jthread thread) {
    if (!thread) return text("null");
    if (is_carrier(jni, thread)) return text("carrier");
    jvmtiThreadInfo info = {0};
    jvmtiError error = JVMTI(GetThreadInfo, thread, &info);
    if (error) return failure(error);
    JNI(DeleteLocalRef, info.thread_group);
    JNI(DeleteLocalRef, info.context_class_loader);
    Text name = take_string(info.name);
    return name.s[0] ? name : text("unnamed");
}

Text object_name(JNIEnv *jni, jobject object) {
    if (!object || is_instance(jni, object, "java/lang/String")) return string_text(jni, object);
    if (is_instance(jni, object, "java/lang/Thread")) return thread_name(jni, object);
    if (is_instance(jni, object, "java/lang/Class")) return text("class %s", class_name(object).s);
    jclass klass = JNI(GetObjectClass, object);
    Text name = class_name(klass);
    if (strcmp(name.s, "gate/Named") == 0) {
        jstring label = object_field(jni, object, "label", "Ljava/lang/String;");
        name = string_text(jni, label);
        JNI(DeleteLocalRef, label);
    }
    JNI(DeleteLocalRef, klass);
    return name;
}

Text string_text(JNIEnv *jni, jstring string) {
    if (!string) return text("null");
    const char *characters = JNI(GetStringUTFChars, string, NULL);
    if (!characters) return failure(JVMTI_ERROR_OUT_OF_MEMORY);
    Text copy = text("%s", characters);
    JNI(ReleaseStringUTFChars, string, characters);
    return copy;
}
