// Picking threads, and noting which of them the round holds suspended.
#include "hunt/helpers.h"

bool pick_thread(Round *r, int index) {
    if (!r->threads[index]) r->threads[index] = JNI(GetObjectArrayElement, target_threads, index);
    return (r->thread = r->threads[r->index = index]) != NULL;
}

bool pick_self(Round *r) {
    if (JVMTI(GetCurrentThread, &r->thread) || !r->thread) return false;
    for (r->index = 0; r->index < OUTSIDER; r->index++)
        if (JNI(IsSameObject, r->thread, JNI(GetObjectArrayElement, target_threads, r->index)))
            break;
    return true;
}

// The target whose lap ends. Only its index is picked, which takes no call into the VM.
bool pick_lapper(Round *r) {
    r->index = r->lap.index;
    return true;
}

// One of all the platform threads, the VM's own among them.
bool pick_any_thread(Round *r) {
    jthread *threads = NULL;
    jint count = 0;
    if (JVMTI(GetAllThreads, &count, &threads) || !count) return false;
    r->thread = threads[below(count)];
    r->index = OUTSIDER;
    FREE(threads);
    return true;
}

bool pick_new_thread(Round *r) {
    jclass thread = JNI(FindClass, "java/lang/Thread");
    r->thread = JNI(NewObject, thread, JNI(GetMethodID, thread, "<init>", "()V"));
    JNI(ExceptionClear);
    return r->thread != NULL;
}

void JNICALL do_nothing(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, void *argument UNUSED) {
}

bool pick_group(Round *r) {
    jvmtiThreadInfo info;
    if (JVMTI(GetThreadInfo, r->thread, &info)) return false;
    FREE(info.name);
    return (r->object = info.thread_group) != NULL;
}

bool is_target(Round *r) {
    return r->index != OUTSIDER;
}

// A callback can run on the very thread that its line names.
bool is_another(Round *r) {
    jthread current = NULL;
    return !JVMTI(GetCurrentThread, &current) && !JNI(IsSameObject, current, r->thread);
}

bool is_held(Round *r) {
    return r->held[r->index];
}

// Then the thread is sure to have the frames of its work.
bool has_lapped(Round *r) {
    return laps[r->index] > 0;
}

bool begin_list(Round *r) {
    r->listed = 0;
    return true;
}

bool add_to_list(Round *r) {
    r->list_indexes[r->listed] = r->index;
    r->list[r->listed++] = r->thread;
    return true;
}

bool add_to_list_if_held(Round *r, int index) {
    return !r->held[index] || (pick_thread(r, index) && add_to_list(r));
}

// Or the caller would suspend itself with all the others. Only for a VM with virtual threads.
bool spare_self_if_virtual(Round *r) {
    if (!pick_self(r)) return false;
    return !JNI(IsVirtualThread, r->thread) || add_to_list(r);
}

// A thread that has suspended itself is taken over, as a debugger does at a breakpoint.
void note_suspended(Round *r) {
    r->held[r->index] = !r->error || r->error == JVMTI_ERROR_THREAD_SUSPENDED;
}

void note_resumed(Round *r) {
    r->held[r->index] = false;
}

void note_list_suspended(Round *r) {
    for (int i = 0; i < r->listed && !r->error; i++)
        r->held[r->list_indexes[i]] =
            !r->results[i] || r->results[i] == JVMTI_ERROR_THREAD_SUSPENDED;
}

void note_list_resumed(Round *r) {
    for (int i = 0; i < r->listed; i++)
        r->held[r->list_indexes[i]] = false;
}

void note_held(Round *r, int index) {
    r->held[index] = !r->error;
}

void note_released(Round *r, int index) {
    r->held[index] = false;
}
