// Several environments: what each keeps for itself, and calls from or through a wrong place.
#include <pthread.h>

#include "general/harmless_calls.h"

static const char *request(jint version) {
    jvmtiEnv *env = NULL;
    jint status = CALL(java_vm, GetEnv, (void **)&env, version);
    if (status != JNI_OK) return status == JNI_EVERSION ? "EVERSION" : "another error";
    bool is_new = env != jvmti;
    if (is_new) CALL(env, DisposeEnvironment);
    return is_new ? "new" : "shared";
}

static void check_versions(void) {
    jint own = 0;
    if (!REQUIRE(JVMTI(GetVersionNumber, &own))) return;
    OBSERVE("GetVersionNumber/request/1.0", "%s", request(JVMTI_VERSION_1_0));
    OBSERVE("GetVersionNumber/request/1.2", "%s", request(JVMTI_VERSION_1_2));
    OBSERVE("GetVersionNumber/request/own", "%s", request(own));
    OBSERVE("GetVersionNumber/request/future", "%s",
            request(own + (100 << JVMTI_VERSION_SHIFT_MAJOR)));
}

static void check_stored(const char *id, jvmtiEnv *env) {
    void *stored = &stored;
    CHECK(ID("GetEnvironmentLocalStorage/%s", id), CALL(env, GetEnvironmentLocalStorage, &stored),
          "%llx", (unsigned long long)stored);
}

static void *read_storage_elsewhere(void *env) {
    JNIEnv *jni = NULL;
    if (CALL(java_vm, AttachCurrentThread, (void **)&jni, NULL) != JNI_OK) return NULL;
    check_stored("other-thread", env);
    CALL(java_vm, DetachCurrentThread);
    return NULL;
}

static void run_on_pthread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, body, argument) == 0)
        pthread_join(thread, NULL);
    else
        blocked("", "pthread_create failed");
}

NATIVE(void, Environments_storage) {
    IN_SEQUENCE("");
    jvmtiEnv *first = new_environment(), *second = new_environment();
    if (!first || !second) return;
    check_stored("initial", first);
    CHECK_ERROR("SetEnvironmentLocalStorage/value",
                CALL(first, SetEnvironmentLocalStorage, (void *)0x8877665544332211));
    check_stored("other-environment", second);
    REQUIRE(CALL(second, SetEnvironmentLocalStorage, (void *)1));
    check_stored("set", first);
    run_on_pthread(read_storage_elsewhere, first);
    CHECK_ERROR("SetEnvironmentLocalStorage/null", CALL(first, SetEnvironmentLocalStorage, NULL));
    check_stored("cleared", first);
    CHECK_ERROR("GetEnvironmentLocalStorage/null", CALL(first, GetEnvironmentLocalStorage, NULL));
    CALL(first, DisposeEnvironment);
    check_stored("other-disposed", second);
    CALL(second, DisposeEnvironment);
}

static void call_all_that_need_a_thread(jvmtiEnv *env, const char *moment) {
    call_load_or_live_functions(env, moment);
    call_start_or_live_functions(env, moment);
    call_live_functions(env, moment);
}

static void *call_around_attachment(void *env) {
    call_all_that_need_a_thread(env, "before");
    JNIEnv *jni = NULL;
    if (CALL(java_vm, AttachCurrentThreadAsDaemon, (void **)&jni, NULL) != JNI_OK) return NULL;
    call_all_that_need_a_thread(env, "attached");
    CALL(java_vm, DetachCurrentThread);
    call_all_that_need_a_thread(env, "after");
    return NULL;
}

NATIVE(void, Environments_attachment) {
    jvmtiEnv *env = new_environment();
    if (!env) return;
    run_on_pthread(call_around_attachment, env);
    CALL(env, DisposeEnvironment);
}

// In the OnLoad phase, no other thread can free the environment between the calls.
static void check_disposed(void) {
    jvmtiEnv *env = new_environment();
    unsigned char *memory = NULL;
    jrawMonitorID monitor = NULL;
    if (!env || !REQUIRE(CALL(env, Allocate, 1, &memory)) ||
        !REQUIRE(CALL(env, CreateRawMonitor, "survivor", &monitor)))
        return;
    if (!REQUIRE(CALL(env, DisposeEnvironment))) return;
    const char *moment = "disposed";
    call_any_phase_functions(env, moment);
    call_load_or_live_functions(env, moment);
    TRY_CALL(DisposeEnvironment);
    CHECK_ERROR("survivor/Deallocate", JVMTI(Deallocate, memory));
    CHECK_ERROR("survivor/DestroyRawMonitor", JVMTI(DestroyRawMonitor, monitor));
}

NATIVE(void, Environments_versions) {
    check_versions();
}

// A capability that only one environment may hold is free again once that one is gone.
NATIVE(void, Environments_handOver, jthread parked) {
    jvmtiEnv *first = new_environment(), *second = new_environment();
    if (!first || !second) return;
    bool suspended = need_capabilities(first, CAPABILITIES(.can_suspend = 1)) &&
                     REQUIRE(CALL(first, SuspendThread, parked));
    CALL(first, DisposeEnvironment);
    jint state = 0;
    if (suspended) {
        IN_SEQUENCE("AddCapabilities", "ResumeThread");
        CHECK("DisposeEnvironment/still-suspended", JVMTI(GetThreadState, parked, &state), "%s",
              state & JVMTI_THREAD_STATE_SUSPENDED ? "SUSPENDED" : state_names(state).s);
        CHECK_ERROR("AddCapabilities",
                    CALL(second, AddCapabilities, CAPABILITIES(.can_suspend = 1)));
        CHECK_ERROR("ResumeThread", CALL(second, ResumeThread, parked));
    }
    CALL(second, DisposeEnvironment);
}

ON_LOAD {
    if (scope("load")) {
        check_versions();
        check_disposed();
    }
    scope("%s", "");
}
