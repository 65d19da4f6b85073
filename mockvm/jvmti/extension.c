// The Extension Mechanism group, with the extensions for virtual threads under the ids by which
// tools know them from HotSpot and OpenJ9, and the mock's own for flight recordings.
#include "jvmti/extension.h"

#include "jvmti/frame.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

const RecordingControls *recording_controls;

static jvmtiError find_passenger(jthread reference, jthread *result) {
    Thread *thread = thread_current();
    if (reference) TRY(get_live_thread(reference, &thread));
    if (!reference && thread->carrier) thread = thread->carrier;
    if (thread->is_virtual) return JVMTI_ERROR_INVALID_THREAD;
    *result = thread->passenger ? give_reference(thread->passenger->object) : NULL;
    return JVMTI_ERROR_NONE;
}

static jvmtiError find_carrier(jthread reference, jthread *result) {
    Thread *thread;
    TRY(get_thread_or_current(reference, &thread));
    if (!thread->is_virtual) return JVMTI_ERROR_INVALID_THREAD;
    *result = thread->carrier ? give_reference(thread->carrier->object) : NULL;
    return JVMTI_ERROR_NONE;
}

static jvmtiError call_finder(jvmtiError (*find)(jthread, jthread *), Env *env, va_list arguments) {
    jthread thread = va_arg(arguments, jthread);
    jthread *result = va_arg(arguments, jthread *);
    Call call;
    jvmtiError error = call_begin(&call, env, START | LIVE, false);
    if (error) return call_end(&call, error);
    if (!env->capabilities.can_support_virtual_threads) {
        return call_end(&call, JVMTI_ERROR_MUST_POSSESS_CAPABILITY);
    }
    return call_end(&call, result ? find(thread, result) : JVMTI_ERROR_NULL_POINTER);
}

static jvmtiError JNICALL get_virtual_thread(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    jvmtiError error = call_finder(find_passenger, (Env *)env, arguments);
    va_end(arguments);
    return error;
}

static jvmtiError JNICALL get_carrier_thread(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    jvmtiError error = call_finder(find_carrier, (Env *)env, arguments);
    va_end(arguments);
    return error;
}

static jvmtiError begin_recording_call(Call *call, jvmtiEnv *env) {
    TRY(call_begin(call, (Env *)env, START | LIVE, false));
    return recording_controls ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_AVAILABLE;
}

static jvmtiError set_excluded(jvmtiEnv *env, va_list arguments, bool excluded) {
    Call call;
    Thread *thread = NULL;
    jvmtiError error = begin_recording_call(&call, env);
    if (!error) error = get_thread_or_current(va_arg(arguments, jthread), &thread);
    if (!error) recording_controls->set_excluded(thread, excluded);
    return call_end(&call, error);
}

static jvmtiError JNICALL exclude_thread(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    jvmtiError error = set_excluded(env, arguments, true);
    va_end(arguments);
    return error;
}

static jvmtiError JNICALL include_thread(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    jvmtiError error = set_excluded(env, arguments, false);
    va_end(arguments);
    return error;
}

static jvmtiError JNICALL is_thread_excluded(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    jthread reference = va_arg(arguments, jthread);
    jboolean *result = va_arg(arguments, jboolean *);
    va_end(arguments);
    Call call;
    Thread *thread = NULL;
    jvmtiError error = begin_recording_call(&call, env);
    if (!error)
        error = result ? get_thread_or_current(reference, &thread) : JVMTI_ERROR_NULL_POINTER;
    if (!error) *result = recording_controls->is_excluded(thread);
    return call_end(&call, error);
}

static jvmtiError JNICALL rotate_recording(jvmtiEnv *env, ...) {
    Call call;
    jvmtiError error = begin_recording_call(&call, env);
    if (!error) recording_controls->rotate();
    return call_end(&call, error);
}

// Excluding and including take the first alone.
static jvmtiParamInfo exclusion_parameters[] = {
    {"thread", JVMTI_KIND_IN, JVMTI_TYPE_JTHREAD, JNI_TRUE},
    {"is_excluded_ptr", JVMTI_KIND_OUT, JVMTI_TYPE_JBOOLEAN, JNI_FALSE},
};

// Rotating has the first alone.
static jvmtiError recording_errors[] = {JVMTI_ERROR_NOT_AVAILABLE, JVMTI_ERROR_INVALID_THREAD};

static jvmtiParamInfo finder_parameters[] = {
    {"thread", JVMTI_KIND_IN, JVMTI_TYPE_JTHREAD, JNI_TRUE},
    {"result_ptr", JVMTI_KIND_OUT, JVMTI_TYPE_JTHREAD, JNI_FALSE},
};

static jvmtiError finder_errors[] = {JVMTI_ERROR_MUST_POSSESS_CAPABILITY,
                                     JVMTI_ERROR_INVALID_THREAD, JVMTI_ERROR_THREAD_NOT_ALIVE};

static const jvmtiExtensionFunctionInfo functions[] = {
    {get_virtual_thread, "com.sun.hotspot.functions.GetVirtualThread",
     "The virtual thread that is mounted on a carrier", COUNT_OF(finder_parameters),
     finder_parameters, COUNT_OF(finder_errors), finder_errors},
    {get_carrier_thread, "com.sun.hotspot.functions.GetCarrierThread",
     "The carrier on which a virtual thread is mounted", COUNT_OF(finder_parameters),
     finder_parameters, COUNT_OF(finder_errors), finder_errors},
    // Listed also while nothing records, so that an agent's search takes the same steps either way.
    {exclude_thread, "mockvm.recording.ExcludeThread",
     "Leave a thread's events out of the flight recording", 1, exclusion_parameters, 2,
     recording_errors},
    {include_thread, "mockvm.recording.IncludeThread", "Record a thread's events again", 1,
     exclusion_parameters, 2, recording_errors},
    {is_thread_excluded, "mockvm.recording.IsThreadExcluded",
     "Whether a thread's events are left out", 2, exclusion_parameters, 2, recording_errors},
    {rotate_recording, "mockvm.recording.Rotate", "End the recording's chunk and begin another", 0,
     NULL, 1, recording_errors},
};

static jvmtiParamInfo event_parameters[] = {
    {"jni_env", JVMTI_KIND_IN_PTR, JVMTI_TYPE_JNIENV, JNI_FALSE},
    {"virtual_thread", JVMTI_KIND_IN, JVMTI_TYPE_JTHREAD, JNI_FALSE},
};

static const jvmtiExtensionEventInfo events[] = {
    {EVENT_VIRTUAL_THREAD_MOUNT, "com.sun.hotspot.events.VirtualThreadMount",
     "A virtual thread has mounted", COUNT_OF(event_parameters), event_parameters},
    {EVENT_VIRTUAL_THREAD_UNMOUNT, "com.sun.hotspot.events.VirtualThreadUnmount",
     "A virtual thread is about to unmount", COUNT_OF(event_parameters), event_parameters},
};

// Replaces what a description points to by copies for the agent.
static jvmtiError give_parts(char **id, char **description, jint count, jvmtiParamInfo **params) {
    TRY(give_text(*id, id));
    TRY(give_text(*description, description));
    TRY(give_copy(*params, count * sizeof **params, params));
    for (jint i = 0; i < count; i++)
        TRY(give_text((*params)[i].name, &(*params)[i].name));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetExtensionFunctions(UNUSED Env *env, jint *extension_count_ptr,
                                       jvmtiExtensionFunctionInfo **extensions) {
    TRY(give_copy(functions, sizeof functions, extensions));
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        jvmtiExtensionFunctionInfo *info = &(*extensions)[i];
        TRY(give_parts(&info->id, &info->short_description, info->param_count, &info->params));
        TRY(give_copy(info->errors, info->error_count * sizeof(jvmtiError), &info->errors));
    }
    *extension_count_ptr = COUNT_OF(functions);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetExtensionEvents(UNUSED Env *env, jint *extension_count_ptr,
                                    jvmtiExtensionEventInfo **extensions) {
    TRY(give_copy(events, sizeof events, extensions));
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        jvmtiExtensionEventInfo *info = &(*extensions)[i];
        TRY(give_parts(&info->id, &info->short_description, info->param_count, &info->params));
    }
    *extension_count_ptr = COUNT_OF(events);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetExtensionEventCallback(Env *env, jint extension_event_index,
                                           jvmtiExtensionEvent callback) {
    int event = extension_event_index;
    if (event != EVENT_VIRTUAL_THREAD_MOUNT && event != EVENT_VIRTUAL_THREAD_UNMOUNT) {
        return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    }
    env->callbacks[event] = (void (*)(void))callback;
    env->global_events &= ~EVENT_BIT(event);
    if (callback) env->global_events |= EVENT_BIT(event);
    events_refresh();
    return JVMTI_ERROR_NONE;
}

static void send_mount(Context *context) {
    send_thread_event(thread_of_context(context), EVENT_VIRTUAL_THREAD_MOUNT);
}

static void send_unmount(Context *context) {
    send_thread_event(thread_of_context(context), EVENT_VIRTUAL_THREAD_UNMOUNT);
}

static void listen(void) {
    vm_events.mount = event_wanted(EVENT_VIRTUAL_THREAD_MOUNT) ? send_mount : NULL;
    vm_events.unmount = event_wanted(EVENT_VIRTUAL_THREAD_UNMOUNT) ? send_unmount : NULL;
}

const Group extension_group = {.listen = listen};
