// A second agent that plants one wrong answer in the VM's own function table, for the hunt to find.
// Its option names the lie. It works on HotSpot and on the mock, whose environments share one
// table.
#include <jvmti.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct jvmtiInterface_1_ truth;

// Most lies are told only now and then, as a race would have it.
static bool is_due(void) {
    static atomic_int calls;
    return ++calls % 5 == 0;
}

static jvmtiError JNICALL count_too_many(jvmtiEnv *env, jthread thread, jint *count) {
    jvmtiError error = truth.GetFrameCount(env, thread, count);
    if (!error && is_due()) ++*count;
    return error;
}

static jvmtiError JNICALL fail_inside(jvmtiEnv *env, jthread thread, jobject *monitor) {
    return is_due() ? JVMTI_ERROR_INTERNAL : truth.GetCurrentContendedMonitor(env, thread, monitor);
}

static jvmtiError JNICALL hide_suspension(jvmtiEnv *env, jthread thread, jint *state) {
    jvmtiError error = truth.GetThreadState(env, thread, state);
    if (!error && is_due()) *state &= ~JVMTI_THREAD_STATE_SUSPENDED;
    return error;
}

static jvmtiError JNICALL misread(jvmtiEnv *env, jthread thread, jint depth, jint slot,
                                  jlong *value) {
    jvmtiError error = truth.GetLocalLong(env, thread, depth, slot, value);
    if (!error && is_due()) *value ^= 1LL << 40;
    return error;
}

static jvmtiError JNICALL lose_write(jvmtiEnv *env, jthread thread, jint depth, jint slot,
                                     jint value) {
    return is_due() ? JVMTI_ERROR_NONE : truth.SetLocalInt(env, thread, depth, slot, value);
}

static jvmtiError JNICALL damage_on_reading(jvmtiEnv *env, jthread thread, jint depth, jint slot,
                                            jint *value) {
    jvmtiError error = truth.GetLocalInt(env, thread, depth, slot, value);
    if (!error && slot == 1) truth.SetLocalInt(env, thread, depth, slot, *value + 1);
    return error;
}

static jvmtiError JNICALL lose_frame_pop(jvmtiEnv *env, jthread thread, jint depth) {
    return is_due() ? JVMTI_ERROR_NONE : truth.NotifyFramePop(env, thread, depth);
}

static jvmtiError JNICALL lose_storage(jvmtiEnv *env, jthread thread, const void *data) {
    return truth.SetThreadLocalStorage(env, thread, is_due() ? NULL : data);
}

static jvmtiError JNICALL cut_tag(jvmtiEnv *env, jobject object, jlong *tag) {
    jvmtiError error = truth.GetTag(env, object, tag);
    if (!error) *tag = (jint)*tag;
    return error;
}

static jvmtiError JNICALL skip_redefinition(jvmtiEnv *env, jint count,
                                            const jvmtiClassDefinition *classes) {
    return is_due() ? JVMTI_ERROR_NONE : truth.RedefineClasses(env, count, classes);
}

static jvmtiError JNICALL stay_enabled(jvmtiEnv *env, jvmtiEventMode mode, jvmtiEvent event,
                                       jthread thread, ...) {
    if (mode == JVMTI_DISABLE && thread) return JVMTI_ERROR_NONE;
    return truth.SetEventNotificationMode(env, mode, event, thread);
}

static jvmtiError JNICALL forget_owner(jvmtiEnv *env, jobject object, jvmtiMonitorUsage *usage) {
    jvmtiError error = truth.GetObjectMonitorUsage(env, object, usage);
    if (!error) usage->owner = NULL;
    return error;
}

static jvmtiError JNICALL shift_location(jvmtiEnv *env, jthread thread, jint depth,
                                         jmethodID *method, jlocation *location) {
    jvmtiError error = truth.GetFrameLocation(env, thread, depth, method, location);
    if (!error && depth == 0 && *location > 0) --*location;
    return error;
}

static jvmtiError JNICALL cut_trace(jvmtiEnv *env, jthread thread, jint start, jint limit,
                                    jvmtiFrameInfo *frames, jint *count) {
    return truth.GetStackTrace(env, thread, start, is_due() ? 0 : limit, frames, count);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    jvmtiEnv *jvmti = NULL;
    if (!options || (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    struct jvmtiInterface_1_ *table = (struct jvmtiInterface_1_ *)*jvmti;
    size_t into_page = (uintptr_t)table % (uintptr_t)sysconf(_SC_PAGESIZE);
    if (mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE))
        return JNI_ERR;
    truth = *table;
#define LIE(Function, lie) \
    if (strcmp(options, #lie) == 0) table->Function = lie;
    LIE(GetFrameCount, count_too_many)
    LIE(GetCurrentContendedMonitor, fail_inside)
    LIE(GetThreadState, hide_suspension)
    LIE(GetLocalLong, misread)
    LIE(SetLocalInt, lose_write)
    LIE(GetLocalInt, damage_on_reading)
    LIE(NotifyFramePop, lose_frame_pop)
    LIE(SetThreadLocalStorage, lose_storage)
    LIE(GetTag, cut_tag)
    LIE(RedefineClasses, skip_redefinition)
    LIE(SetEventNotificationMode, stay_enabled)
    LIE(GetObjectMonitorUsage, forget_owner)
    LIE(GetFrameLocation, shift_location)
    LIE(GetStackTrace, cut_trace)
    return memcmp(table, &truth, sizeof truth) ? JNI_OK : JNI_ERR;
}
