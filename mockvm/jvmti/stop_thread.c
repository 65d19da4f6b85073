// StopThread, of the Thread group. Like PopFrame, it changes what a frame does next.
#include "jvmti/frame_access.h"
#include "jvmti/functions.h"
#include "runtime/library.h"

static jvmtiError require_stoppable(const Thread *thread) {
    if (!thread->is_virtual) return JVMTI_ERROR_NONE;
    if (settings.choices.virtual_stop_refused) return JVMTI_ERROR_UNSUPPORTED_OPERATION;
    TRY(require_still(thread));
    return require_reach(settings.choices.virtual_stop, thread, 0);
}

jvmtiError jvmti_StopThread(Env *env UNUSED, jthread reference, jobject exception) {
    Thread *thread;
    if (!reference) return JVMTI_ERROR_INVALID_THREAD;
    TRY(get_live_thread(reference, &thread));
    Object *throwable = dereference(exception);
    if (!is_instance(throwable, library.throwable)) return JVMTI_ERROR_INVALID_OBJECT;
    TRY(require_stoppable(thread));
    thread_stop(thread, throwable);
    return JVMTI_ERROR_NONE;
}
