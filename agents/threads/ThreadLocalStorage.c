// The value n is stored as a pattern that needs every bit of a pointer, and prints as n again.
#include <pthread.h>
#include <stdint.h>
#include <string.h>

#include "support/gate.h"

static const uintptr_t PATTERN = (uintptr_t)0xfedcba9876543200;
enum { VALUE_MASK = 0xff };

static EventLog at_end;

static void *pointer(int value) {
    uintptr_t bits = PATTERN | (uintptr_t)value;
    void *result = NULL;
    memcpy((void *)&result, &bits, sizeof result);
    return result;
}

static Text load(jvmtiEnv *env, jthread thread) {
    void *data = &at_end;
    jvmtiError error = CALL(env, GetThreadLocalStorage, thread, &data);
    if (error) return error_name(error);
    if (!data) return text("null");
    int value = (int)((uintptr_t)data & VALUE_MASK);
    return data == pointer(value) ? text("%d", value) : text("garbled");
}

static void check_environments(jthread thread) {
    jvmtiEnv *second = new_environment();
    if (!second) return;
    OBSERVE("second-environment/initial", "%s", load(second, thread).s);
    REQUIRE(CALL(second, SetThreadLocalStorage, thread, pointer(2)));
    OBSERVE("second-environment/both", "%s %s", load(jvmti, thread).s, load(second, thread).s);
    CALL(second, DisposeEnvironment);
    jvmtiEnv *third = new_environment();
    if (!third) return;
    OBSERVE("second-environment/disposed", "%s %s", load(jvmti, thread).s, load(third, thread).s);
    CALL(third, DisposeEnvironment);
}

static void probe(JNIEnv *jni, const Situation *at) {
    OBSERVE("initial", "%s", load(jvmti, at->thread).s);
    IN_SEQUENCE("");
    if (!CHECK_ERROR("SetThreadLocalStorage", JVMTI(SetThreadLocalStorage, at->thread, pointer(1))))
        return;
    OBSERVE("stored", "%s", load(jvmti, at->subject).s);
    jthread carrier = at->kind == KIND_VIRTUAL ? need_carrier(jni, "partner") : NULL;
    if (carrier) OBSERVE("partner", "%s", load(jvmti, carrier).s);
    if (at->kind == KIND_CARRIER) OBSERVE("partner", "%s", load(jvmti, at->runner).s);
    if (!at->suspended) check_environments(at->thread);
    REQUIRE(JVMTI(SetThreadLocalStorage, at->subject, NULL));
    OBSERVE("cleared", "%s", load(jvmti, at->thread).s);
}

static bool is_mortal(JNIEnv *jni, jthread thread) {
    return strcmp(thread_name(jni, thread).s, "mortal") == 0;
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    if (is_mortal(jni, thread)) REQUIRE(JVMTI(SetThreadLocalStorage, NULL, pointer(1)));
}

static void JNICALL on_end(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    if (is_mortal(jni, thread))
        log_add(&at_end, "%s %s", load(jvmti, NULL).s, load(jvmti, thread).s);
}

static void JNICALL on_vm_init(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread) {
    REQUIRE(JVMTI(SetThreadLocalStorage, thread, pointer(4)));
}

NATIVE(jboolean, ThreadLocalStorage_watchLife, jboolean virtual) {
    if (!virtual)
        return REQUIRE(enable_event(JVMTI_EVENT_THREAD_START, NULL)) &&
               REQUIRE(enable_event(JVMTI_EVENT_THREAD_END, NULL));
    return HOLDS("", .can_support_virtual_threads = 1) &&
           REQUIRE(enable_event(JVMTI_EVENT_VIRTUAL_THREAD_START, NULL)) &&
           REQUIRE(enable_event(JVMTI_EVENT_VIRTUAL_THREAD_END, NULL));
}

NATIVE(void, ThreadLocalStorage_reportEnd) {
    log_await(&at_end, 1);
    OBSERVE("in-end-event", "%s", log_take(&at_end).s);
}

NATIVE(jlong, ThreadLocalStorage_nativeThread) {
    return (jlong)pthread_self();
}

NATIVE(void, ThreadLocalStorage_store, jthread thread, jint value) {
    REQUIRE(JVMTI(SetThreadLocalStorage, thread, pointer(value)));
}

NATIVE(jstring, ThreadLocalStorage_load, jthread thread) {
    return JNI(NewStringUTF, load(jvmti, thread).s);
}

NATIVE(void, ThreadLocalStorage_read, jstring id, jthread thread) {
    OBSERVE(string_text(jni, id).s, "%s", load(jvmti, thread).s);
}

NATIVE(void, ThreadLocalStorage_checkArguments) {
    OBSERVE("not-a-thread", "%s", load(jvmti, klass).s);
    CHECK_ERROR("null-result", JVMTI(GetThreadLocalStorage, NULL, NULL));
    CHECK_ERROR("SetThreadLocalStorage/not-a-thread", JVMTI(SetThreadLocalStorage, klass, NULL));
}

ON_LOAD {
    use_situations(probe, NULL);
    WANT(.can_support_virtual_threads = 1);
    need_onload_phase("main/from-vm-init");
    ON_EVENT(VMInit, on_vm_init);
    REQUIRE(enable_event(JVMTI_EVENT_VM_INIT, NULL));
    ON_EVENT(ThreadStart, on_start);
    ON_EVENT(ThreadEnd, on_end);
    ON_EVENT(VirtualThreadStart, on_start);
    ON_EVENT(VirtualThreadEnd, on_end);
}
