// The events about generated code. A VM need not generate any; what it reports must be consistent.
#include <pthread.h>
#include <stdatomic.h>

#include "support/gate.h"

enum { MAX_FORMS = 64 };

// The compiled forms of the fixture's hot method, as the first environment was told of them.
static struct {
    const void *address;
    bool unloaded;
} forms[MAX_FORMS];
static pthread_mutex_t forms_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int form_count, unloads, stray_unloads, bad_ranges, bad_maps;
static _Atomic(jmethodID) hot;
static jlocation last_location;

// A second environment listens only while it asks for the past; a third never enables anything.
static jvmtiEnv *latecomer, *deaf;
static atomic_int replayed_forms, unwanted_events;
static atomic_int blobs, replayed_blobs, bad_blobs;

static void check_map(const char *code, jint size, const jvmtiAddrLocationMap *map, jint length) {
    if (length < 0 || (length > 0 && !map)) {
        bad_maps++;
        return;
    }
    for (jint i = 0; i < length; i++) {
        const char *start = map[i].start_address;
        bool in_order = i == 0 || start >= (const char *)map[i - 1].start_address;
        // -1 stands for code that belongs to no instruction, as in a native frame.
        bool has_location = map[i].location >= -1 && map[i].location <= last_location;
        if (start < code || start > code + size || !in_order || !has_location) bad_maps++;
    }
}

static void JNICALL on_load_method(jvmtiEnv *env, jmethodID method, jint size, const void *code,
                                   jint length, const jvmtiAddrLocationMap *map,
                                   const void *info UNUSED) {
    if (env == deaf) unwanted_events++;
    if (method != hot) return;
    if (code && size > 0)
        check_map(code, size, map, length);
    else
        bad_ranges++;
    if (env == latecomer) replayed_forms++;
    if (env != jvmti) return;
    pthread_mutex_lock(&forms_lock);
    if (form_count < MAX_FORMS) forms[form_count++].address = code;
    pthread_mutex_unlock(&forms_lock);
}

static void JNICALL on_unload_method(jvmtiEnv *env, jmethodID method, const void *code) {
    if (env != jvmti) unwanted_events++;
    if (env != jvmti || method != hot) return;
    pthread_mutex_lock(&forms_lock);
    int i = 0;
    while (i < form_count && (forms[i].address != code || forms[i].unloaded))
        i++;
    if (i < form_count)
        forms[i].unloaded = true;
    else
        stray_unloads++;
    unloads++;
    pthread_mutex_unlock(&forms_lock);
}

static void JNICALL on_blob(jvmtiEnv *env, const char *name, const void *code, jint size) {
    if (!name || !code || size < 0) bad_blobs++;
    ++*(env == jvmti ? &blobs : env == latecomer ? &replayed_blobs : &unwanted_events);
}

NATIVE(jboolean, CompiledCode_watch, jclass owner) {
    if (!HAS(.can_generate_compiled_method_load_events = 1)) return false;
    jmethodID method = find_method(owner, "spin");
    jlocation first = 0;
    if (!method || !REQUIRE(JVMTI(GetMethodLocation, method, &first, &last_location))) return false;
    pthread_mutex_lock(&forms_lock);
    hot = method;
    form_count = 0;
    pthread_mutex_unlock(&forms_lock);
    // A VM that compiles every method before its first call would inline this one into the
    // fixture's loop, and never compile it alone. A call from here cannot be inlined.
    JNI(CallStaticIntMethod, owner, method, 0);
    return no_exception(jni);
}

NATIVE(jboolean, CompiledCode_isCompiled) {
    return form_count > 0;
}

static jvmtiError replay(jvmtiEvent event) {
    jvmtiError error = CALL(latecomer, SetEventNotificationMode, JVMTI_ENABLE, event, NULL);
    if (!error) error = CALL(latecomer, GenerateEvents, event);
    CALL(latecomer, SetEventNotificationMode, JVMTI_DISABLE, event, NULL);
    return error;
}

// The number of events varies. Stored baselines list a replay without any as "false".
static const char *take_replayed(atomic_int *replayed) {
    return atomic_exchange(replayed, 0) > 0 ? "sends at least one event" : "false";
}

static void check_replays(jvmtiEvent event, atomic_int *replayed) {
    CHECK("GenerateEvents/first", replay(event), "%s", take_replayed(replayed));
    CHECK("GenerateEvents/again", replay(event), "%s", take_replayed(replayed));
    CHECK("GenerateEvents/disabled", CALL(deaf, GenerateEvents, event), "%d events",
          unwanted_events);
}

NATIVE(void, CompiledCode_checkLoad) {
    check_replays(JVMTI_EVENT_COMPILED_METHOD_LOAD, &replayed_forms);
    OBSERVE("CompiledMethodLoad/code", "%d bad", bad_ranges);
    OBSERVE("CompiledMethodLoad/map", "%d bad", bad_maps);
}

NATIVE(jboolean, CompiledCode_retransform, jclass owner) {
    return HOLDS("", .can_retransform_classes = 1) && REQUIRE(JVMTI(RetransformClasses, 1, &owner));
}

NATIVE(jboolean, CompiledCode_isUnloaded) {
    return unloads > 0;
}

NATIVE(void, CompiledCode_checkUnload) {
    OBSERVE("CompiledMethodUnload/matches-load", "%d stray", stray_unloads);
    OBSERVE("CompiledMethodUnload/disabled", "%d events", unwanted_events);
}

NATIVE(void, CompiledCode_checkDynamicCode) {
    if (blobs == 0) {
        unsupported("", "the VM has reported no dynamic code");
        return;
    }
    check_replays(JVMTI_EVENT_DYNAMIC_CODE_GENERATED, &replayed_blobs);
    OBSERVE("DynamicCodeGenerated/arguments", "%d bad", bad_blobs);
}

NATIVE(void, CompiledCode_checkErrors) {
    jvmtiEnv *env = new_environment();
    if (!env) return;
    CHECK_ERROR("GenerateEvents/no-capability",
                CALL(env, GenerateEvents, JVMTI_EVENT_COMPILED_METHOD_LOAD));
    CHECK_ERROR("GenerateEvents/other-event",
                JVMTI(GenerateEvents, JVMTI_EVENT_COMPILED_METHOD_UNLOAD));
    CHECK_ERROR("GenerateEvents/no-event", JVMTI(GenerateEvents, 1000));
    CALL(env, DisposeEnvironment);
}

static bool prepare(jvmtiEnv *env) {
    jvmtiEventCallbacks callbacks = {.CompiledMethodLoad = on_load_method,
                                     .CompiledMethodUnload = on_unload_method,
                                     .DynamicCodeGenerated = on_blob};
    if (!env) return false;
    // DynamicCodeGenerated and the bad calls need no capability.
    const char *scopes[] = {"load", "unload", "after-others"};
    for (int i = 0; i < COUNT_OF(scopes); i++)
        add_for_checks(scopes[i], env, CAPABILITIES(.can_generate_compiled_method_load_events = 1));
    return REQUIRE(CALL(env, SetEventCallbacks, &callbacks, sizeof callbacks));
}

ON_LOAD {
    latecomer = new_environment();
    deaf = new_environment();
    if (!prepare(jvmti) || !prepare(latecomer) || !prepare(deaf)) return;
    // A VM that learns of it later may have to throw all its compiled code away.
    WANT(.can_retransform_classes = 1);
    REQUIRE(enable_event(JVMTI_EVENT_DYNAMIC_CODE_GENERATED, NULL));
    if (!HAS(.can_generate_compiled_method_load_events = 1)) return;
    REQUIRE(enable_event(JVMTI_EVENT_COMPILED_METHOD_LOAD, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_COMPILED_METHOD_UNLOAD, NULL));
}
