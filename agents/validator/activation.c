#include "activation.h"

#include <fenv.h>

#include "asking.h"
#include "findings.h"
#include "jni_functions.h"
#include "locals.h"
#include "references.h"

// A VM uses the addresses of local references again, so one that native code has kept from an
// earlier callback often looks like one of the present callback. To tell them apart, some
// activations are *shifted*: they run inside a varying number of local frames of ours, which puts
// their references at other addresses. That is too slow for all of them, and so is
// reading the rounding mode.
enum { ALWAYS_SAMPLED = 256, SAMPLE_PERIOD = 61, LARGEST_SHIFT = 7, SHIFTED_CAPACITY = 32 };

static bool is_sampled(Caller *caller, const void *entry) {
    uint32_t entries = caller->entries[scatter(entry) % COUNT_OF(caller->entries)]++;
    return entry && (entries < ALWAYS_SAMPLED || entries % SAMPLE_PERIOD == 0);
}

static void shift(Activation *activation) {
    Caller *caller = activation->caller;
    JNIEnv *jni = activation->jni;
    if (!jni_is_watched() || caller->critical_count || vm_jni.ExceptionCheck(jni)) return;
    for (uint32_t frames = 1 + caller->shifts++ % LARGEST_SHIFT; frames; frames--)
        activation->shift += vm_jni.PushLocalFrame(jni, SHIFTED_CAPACITY) == JNI_OK;
}

void activation_begin(Activation *activation, const void *entry, const char *event,
                      const char *restriction, JNIEnv *jni) {
    Caller *caller = current_caller();
    *activation = (Activation){.outer = caller->top,
                               .caller = caller,
                               .during = caller->call,
                               .entry = entry,
                               .event = event,
                               .restriction = restriction,
                               .jni = jni,
                               .may_have_exception = true,
                               .frames_before = caller->frame_count,
                               .criticals_before = caller->critical_count,
                               .rounding = -1};
    if (is_sampled(caller, entry)) {
        activation->rounding = fegetround();
        if (jni && !validator_host.has_unique_handles) shift(activation);
    }
    caller->top = activation;
    caller->occasion++;
    atomic_store_explicit(&caller->is_in_native_code, true, memory_order_relaxed);
    local_frame_push(caller, 0, NULL);
}

jobject activation_argument(Activation *activation, jobject reference, ObjectType type) {
    if (reference && activation->shift) reference = vm_jni.NewLocalRef(activation->jni, reference);
    local_made(activation->caller, reference, type, 0);
    return reference;
}

static void report_left_open(const Activation *activation) {
    const Caller *caller = activation->caller;
    for (uint32_t at = activation->criticals_before; at < caller->critical_count; at++)
        if (at < MOST_CRITICALS)
            finding_at(caller->criticals[at].entered_at, CRITICAL_OPEN,
                       "the critical region is still open when native code returns");
    // Detaching is how a native thread gives up all its frames.
    for (uint32_t at = activation->frames_before + 1; at < caller->frame_count; at++)
        if (activation->entry)
            finding_at(caller->frames[at].pushed_at, UNBALANCED_FRAME,
                       "the frame has not been popped when native code returns");
}

static bool has_changed_rounding(const Activation *activation) {
    return activation->rounding >= 0 && fegetround() != activation->rounding;
}

static jobject check_result(const Activation *activation, jobject result) {
    AgentCall call;
    call_open(&call, result ? "the result of a native method" : "the return to the VM", NULL);
    // With an exception pending, the VM ignores the result.
    if (result && jni_is_watched() && exception_is_pending(&call)) result = NULL;
    check_reference(&call, "the result", result, ANY_OBJECT, MAY_BE_NULL);
    if (has_changed_rounding(activation))
        finding(&call, ROUNDING_MODE, "the floating-point rounding mode has been changed");
    call_close(&call);
    return result;
}

jobject activation_end(Activation *activation, jobject result) {
    Caller *caller = activation->caller;
    if (result || has_changed_rounding(activation)) result = check_result(activation, result);
    report_left_open(activation);
    uint32_t pushed = caller->frame_count - activation->frames_before - 1;
    for (uint32_t frames = activation->shift ? activation->shift + pushed : 0; frames; frames--)
        result = vm_jni.PopLocalFrame(activation->jni, result);
    caller->frame_count = activation->frames_before;
    caller->critical_count = activation->criticals_before;
    caller->top = activation->outer;
    atomic_store_explicit(&caller->is_in_native_code, caller->top != NULL, memory_order_relaxed);
    return result;
}
