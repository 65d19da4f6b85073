#include "jni_calls.h"

#include <string.h>

#include "asking.h"
#include "findings.h"
#include "locals.h"
#include "text.h"

static void check_env(AgentCall *call, JNIEnv *env) {
    if (env == call->jni) return;
    call->jni = attached_jni();
    if (call->activation) call->activation->jni = call->jni;
    if (env != call->jni)
        finding(call, FOREIGN_ENV,
                call->jni ? "the JNIEnv is not that of this thread"
                          : "this thread is not attached to the VM");
}

static void report_pending_exception(AgentCall *call) {
    // It is set aside, since the validator may not ask about it or the thread while it is pending.
    jthrowable pending = vm_jni.ExceptionOccurred(call->jni);
    vm_jni.ExceptionClear(call->jni);
    if (call->activation) call->activation->may_have_exception = false;
    finding(call, EXCEPTION_PENDING, "a %s is pending", class_title_of(call, pending).text);
    vm_jni.Throw(call->jni, pending);
    vm_jni.DeleteLocalRef(call->jni, pending);
    if (call->activation) call->activation->may_have_exception = true;
}

static void check_exception(AgentCall *call, JniTraits traits) {
    Activation *activation = call->activation;
    const char *unchecked = activation ? activation->unchecked : NULL;
    if ((traits & ALLOWS_EXCEPTION) && (traits & CHECKS_EXCEPTION) != CHECKS_EXCEPTION) return;
    if (activation) activation->unchecked = NULL;
    if (traits & ALLOWS_EXCEPTION || call->is_faulted || call->caller->critical_count) return;
    if (exception_is_pending(call))
        report_pending_exception(call);
    else if (unchecked)
        finding(call, EXCEPTION_UNCHECKED, "no check for an exception has followed %s", unchecked);
}

bool jni_call_begin(AgentCall *call, JNIEnv *env, const char *function, const void *place,
                    JniTraits traits) {
    bool is_judged = running_activation(own_caller) || validator_judges(place);
    if (!is_judged && !(traits & FOLLOWED_IN_ALL_CODE)) return false;
    call_open(call, function, place);
    call->is_silent = !is_judged;
    if (!is_judged) return true;
    const Activation *activation = call->activation;
    const Caller *caller = call->caller;
    if (activation && activation->restriction)
        finding(call, FORBIDDEN_IN_CALLBACK, "a callback of %s must not call it",
                activation->restriction);
    else
        check_env(call, env);
    if (caller->critical_count && !(traits & ALLOWED_IN_CRITICAL))
        related_finding(call, CALL_IN_CRITICAL, caller->criticals[0].entered_at, "entered",
                        "a critical region is open");
    check_exception(call, traits);
    return true;
}

void jni_call_returned(AgentCall *call, JniTraits traits, bool has_succeeded) {
    Activation *activation = call->activation;
    if (activation && traits & THROWS && !has_succeeded) activation->may_have_exception = true;
    if (activation && (traits & RUNS_JAVA) == RUNS_JAVA) activation->unchecked = call->function;
}

void check_pointer(AgentCall *call, const char *name, const void *pointer) {
    if (!pointer) finding(call, BAD_ARGUMENT, "%s is NULL", name);
}

void check_release_mode(AgentCall *call, jint mode) {
    if (mode != 0 && mode != JNI_COMMIT && mode != JNI_ABORT)
        finding(call, BAD_ARGUMENT, "the mode %d is not 0, JNI_COMMIT or JNI_ABORT", (int)mode);
}

void critical_entered(AgentCall *call, const void *memory) {
    Caller *caller = call->caller;
    if (!memory) return;
    // Counted first: finding the spot must not ask the VM, now that the region is open.
    uint32_t at = caller->critical_count++;
    if (at < MOST_CRITICALS) caller->criticals[at] = (Critical){memory, spot_of(call)};
}

void critical_left(AgentCall *call, const void *memory) {
    Caller *caller = call->caller;
    uint32_t count = caller->critical_count, at = count;
    if (count <= MOST_CRITICALS) {
        while (at > 0 && caller->criticals[at - 1].memory != memory)
            at--;
        if (!at)
            finding(call, FOREIGN_DEALLOCATE, "the memory is of no critical region that is open");
        if (at)
            memmove(&caller->criticals[at - 1], &caller->criticals[at],
                    (count - at) * sizeof(Critical));
    }
    caller->critical_count -= count > 0;
}

void frame_pushed(AgentCall *call, jint capacity) {
    if (call->activation) local_frame_push(call->caller, capacity, spot_of(call));
}

void frame_popped(AgentCall *call) {
    Activation *activation = call->activation;
    if (!activation) return;
    if (call->caller->frame_count > activation->frames_before + 1) {
        call->caller->frame_count--;
        return;
    }
    finding(call, UNBALANCED_FRAME, "no frame has been pushed");
    // The VM pops nothing then, so it must not find a frame of the validator's in its way.
    if (activation->shift) vm_jni.PushLocalFrame(call->jni, 1);
}

void check_natives(AgentCall *call, const JNINativeMethod *methods, jint count) {
    if (count > 0) check_pointer(call, "the array of methods", methods);
    for (jint i = 0; methods && i < count; i++) {
        check_text(call, "a method's name", methods[i].name, NOT_NULL);
        check_text(call, "a method's signature", methods[i].signature, NOT_NULL);
    }
}

void check_throwable_class(AgentCall *call, jclass class) {
    if (check_object_class(call, "the class", class) &&
        type_of_instances(call, class, A_THROWABLE) != A_THROWABLE)
        finding(call, WRONG_TYPE, "%s is no class of throwables", class_title(class).text);
}
