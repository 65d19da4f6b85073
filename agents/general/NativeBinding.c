// NativeMethodBind, and native methods that an agent has renamed with a prefix.
#include <string.h>

#include "support/gate.h"
#include "support/roll.h"

#define ANSWERS(method, value)                  \
    NATIVE(jint, NativeBinding_00024##method) { \
        return value;                           \
    }
ANSWERS(Bound_plain, 1)
ANSWERS(Bound_redirected, 2)
ANSWERS(Bound_unheard, 3)
ANSWERS(Bound_onVirtual, 4)

static jint JNICALL proxy(JNIEnv *jni UNUSED, jclass klass UNUSED) {
    return 100;
}

static jint JNICALL registered(JNIEnv *jni UNUSED, jclass klass UNUSED) {
    return 200;
}

static EventLog binds;

static void JNICALL on_bind(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jmethodID method,
                            void *address, void **new_address) {
    if (!jni || !strstr(qualified_method_name(jni, method).s, "NativeBinding$Bound.")) return;
    // Each of these functions ignores its arguments, and its result tells which it is.
    jint code = ((jint(JNICALL *)(JNIEnv *, jclass))address)(jni, NULL);
    log_add(&binds, "%s to %d on %s", method_name(method).s, code, thread_name(jni, thread).s);
    if (code == 2) *new_address = (void *)proxy;
}

// The method's result, or the class of what it throws.
static Text result_of(JNIEnv *jni, jclass owner, const char *name) {
    jint result = JNI(CallStaticIntMethod, owner, find_method(owner, name));
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    return thrown ? object_name(jni, thrown) : text("%d", result);
}

static void observe_call(JNIEnv *jni, const char *id, jclass owner, const char *name) {
    if (!check_begin("NativeMethodBind/%s", id)) return;
    Text result = result_of(jni, owner, name);
    check_result("%s; %s", result.s, log_take(&binds).s);
}

// "registered", or the class of what is thrown.
static Text register_as(JNIEnv *jni, jclass owner, char *name) {
    JNI(RegisterNatives, owner, &(JNINativeMethod){name, "()I", (void *)registered}, 1);
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    return thrown ? object_name(jni, thrown) : text("registered");
}

static bool listen(void) {
    return NEED(.can_generate_native_method_bind_events = 1) &&
           ON_EVENT(NativeMethodBind, on_bind) &&
           REQUIRE(enable_event(JVMTI_EVENT_NATIVE_METHOD_BIND, NULL));
}

NATIVE(void, NativeBinding_bind, jclass bound) {
    IN_SEQUENCE("");
    if (!listen()) return;
    observe_call(jni, "first-call", bound, "plain");
    observe_call(jni, "second-call", bound, "plain");
    observe_call(jni, "no-code", bound, "missing");
    observe_call(jni, "redirected", bound, "redirected");
    observe_call(jni, "stays-redirected", bound, "redirected");
    register_as(jni, bound, "redirected");
    OBSERVE("NativeMethodBind/register", "%s", log_take(&binds).s);
    observe_call(jni, "after-register", bound, "redirected");
    JNI(UnregisterNatives, bound);
    OBSERVE("NativeMethodBind/unregister", "%s", log_take(&binds).s);
    observe_call(jni, "after-unregister", bound, "plain");
    REQUIRE(disable_event(JVMTI_EVENT_NATIVE_METHOD_BIND, NULL));
    observe_call(jni, "disabled", bound, "unheard");
}

NATIVE(void, NativeBinding_bindOnVirtual, jclass bound) {
    if (!listen()) return;
    observe_call(jni, "first-call", bound, "onVirtual");
    REQUIRE(disable_event(JVMTI_EVENT_NATIVE_METHOD_BIND, NULL));
}

ANSWERS(Wrapped_one, 11)
ANSWERS(Wrapped_two, 12)
ANSWERS(Wrapped_gap, 13)
ANSWERS(Wrapped_swapped, 14)
ANSWERS(Wrapped_own, 15)
ANSWERS(Wrapped_a_1own, 16)
ANSWERS(Wrapped_plain, 17)

// The method is unbound first, so that it is looked up under the prefixes that are set now.
static Text resolve(JNIEnv *jni, jclass owner, const char *name) {
    JNI(UnregisterNatives, owner);
    return result_of(jni, owner, name);
}

static Text resolve_registered(JNIEnv *jni, jclass owner, char *name) {
    JNI(UnregisterNatives, owner);
    Text outcome = register_as(jni, owner, name);
    return strcmp(outcome.s, "registered") == 0 ? result_of(jni, owner, name) : outcome;
}

#define RESOLVE(id, call, method) CHECK(id, call, "%s", resolve(jni, wrapped, method).s)

static void check_layers(JNIEnv *jni, jclass wrapped, const char *function) {
    OBSERVE(ID("%s/layers/two", function), "%s", resolve(jni, wrapped, "two").s);
    OBSERVE(ID("%s/layers/gap", function), "%s", resolve(jni, wrapped, "gap").s);
    OBSERVE(ID("%s/layers/swapped", function), "%s", resolve(jni, wrapped, "swapped").s);
    OBSERVE(ID("%s/layers/registered", function), "%s", resolve_registered(jni, wrapped, "gap").s);
}

static void check_one_prefix(JNIEnv *jni, jclass wrapped, jvmtiEnv *env) {
    OBSERVE("SetNativeMethodPrefix/unset", "%s", resolve(jni, wrapped, "one").s);
    OBSERVE("SetNativeMethodPrefix/unset-registered", "%s",
            resolve_registered(jni, wrapped, "one").s);
    char prefix[] = "a_";
    RESOLVE("SetNativeMethodPrefix/automatic", CALL(env, SetNativeMethodPrefix, prefix), "one");
    prefix[0] = 'x';
    OBSERVE("SetNativeMethodPrefix/registered", "%s", resolve_registered(jni, wrapped, "one").s);
    OBSERVE("SetNativeMethodPrefix/own-code", "%s", resolve(jni, wrapped, "own").s);
    OBSERVE("SetNativeMethodPrefix/not-wrapped", "%s", resolve(jni, wrapped, "plain").s);
    RESOLVE("SetNativeMethodPrefix/replaced", CALL(env, SetNativeMethodPrefix, "b_"), "one");
    REQUIRE(CALL(env, SetNativeMethodPrefix, "a_"));
    RESOLVE("SetNativeMethodPrefix/cancelled", CALL(env, SetNativeMethodPrefix, NULL), "one");
}

static void check_prefix_list(JNIEnv *jni, jclass wrapped, jvmtiEnv *env) {
    char *prefixes[] = {"a_", "b_", "c_"};
    CHECK_ERROR("SetNativeMethodPrefixes/negative",
                CALL(env, SetNativeMethodPrefixes, -1, prefixes));
    CHECK_ERROR("SetNativeMethodPrefixes/null", CALL(env, SetNativeMethodPrefixes, 1, NULL));
    RESOLVE("SetNativeMethodPrefixes/three", CALL(env, SetNativeMethodPrefixes, 3, prefixes),
            "one");
    check_layers(jni, wrapped, "SetNativeMethodPrefixes");
    // The one that counts is the last of a long list.
    char *many[MANY] = {[MANY - 1] = "a_"};
    for (int i = 0; i < MANY - 1; i++)
        many[i] = "unused_";
    CALL(env, SetNativeMethodPrefixes, 0, prefixes);
    RESOLVE("SetNativeMethodPrefixes/many", CALL(env, SetNativeMethodPrefixes, MANY, many), "one");
    RESOLVE("SetNativeMethodPrefixes/replaced", CALL(env, SetNativeMethodPrefixes, 1, prefixes),
            "two");
    RESOLVE("SetNativeMethodPrefixes/cancelled", CALL(env, SetNativeMethodPrefixes, 0, prefixes),
            "one");
}

NATIVE(void, NativeBinding_prefixes, jclass wrapped) {
    CHECK_ERROR("SetNativeMethodPrefix/no-capability", JVMTI(SetNativeMethodPrefix, "a_"));
    CHECK_ERROR("SetNativeMethodPrefixes/no-capability",
                JVMTI(SetNativeMethodPrefixes, 1, (char *[]){"a_"}));
    IN_SEQUENCE("");
    jvmtiEnv *envs[3];
    for (int i = 0; i < COUNT_OF(envs); i++) {
        envs[i] = new_environment();
        if (!envs[i] ||
            !need_capabilities(envs[i], CAPABILITIES(.can_set_native_method_prefix = 1)))
            return;
    }
    check_one_prefix(jni, wrapped, envs[0]);
    check_prefix_list(jni, wrapped, envs[0]);
    // The order is that of the environments, and not that of the calls.
    REQUIRE(CALL(envs[2], SetNativeMethodPrefix, "c_"));
    REQUIRE(CALL(envs[0], SetNativeMethodPrefix, "a_"));
    REQUIRE(CALL(envs[1], SetNativeMethodPrefix, "b_"));
    check_layers(jni, wrapped, "SetNativeMethodPrefix");
    RESOLVE("DisposeEnvironment/unsets-prefix", CALL(envs[1], DisposeEnvironment), "two");
    RESOLVE("DisposeEnvironment/keeps-other-prefix", CALL(envs[2], DisposeEnvironment), "one");
    CALL(envs[0], DisposeEnvironment);
}

ON_LOAD {
}
