// The agent that runs any scenario: its entry points, and the course of a scenario on the main
// thread.
//
// Its waits count polls of a millisecond, so a machine that stands still is not taken for a VM that
// does, and the mock's virtual clock serves as well as the real one.
#include "hunt/actors.h"
#include "hunt/helpers.h"
#include "hunt/journal.h"

enum { POLL_MICROS = 1000, POLLS_PER_RESUMPTION = 20, JVMTI_WITH_VIRTUAL_THREADS = 21 };

static jint load(JavaVM *vm) {
    java_vm = vm;
    jint version = 0;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) || JVMTI(GetVersionNumber, &version))
        return JNI_ERR;
    version = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    if (!open_journal() || !read_program(version)) return JNI_ERR;
    srandom(program.seed);
    prepare_callbacks();
    JVMTI(SetEventCallbacks, &callbacks, sizeof callbacks);
    if (second) (*second)->SetEventCallbacks(second, &callbacks, sizeof callbacks);
    JVMTI(CreateRawMonitor, "shared", &shared_monitor);
    journal->version = version;
    journal->phase = LOADED;
    return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options UNUSED, void *reserved UNUSED) {
    return load(vm);
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options UNUSED, void *reserved UNUSED) {
    return load(vm);
}

static void poll_once(void) {
    usleep(POLL_MICROS);
    journal->heartbeat++;
}

static bool has_rounds_left(void) {
    for (const Actor *it = program.actors; it < program.actors + program.actor_count; it++)
        if (!it->is_attendant && it->trigger != AT_SETUP && it->rounds_left > 0) return true;
    return false;
}

static bool has_only_setup(void) {
    for (const Actor *it = program.actors; it < program.actors + program.actor_count; it++)
        if (!it->is_attendant && it->trigger != AT_SETUP) return false;
    return true;
}

static void resume_all(Round *r) {
    jvmtiCapabilities held = {0};
    JVMTI(GetCapabilities, &held);
    if (!program.suspends || !held.can_suspend || JNI(PushLocalFrame, 1024)) return;
    if (held.can_support_virtual_threads && journal->version >= JVMTI_WITH_VIRTUAL_THREADS)
        JVMTI(ResumeAllVirtualThreads, 0, NULL);
    for (int index = 0; index < OUTSIDER; index++) {
        r->thread = JNI(GetObjectArrayElement, target_threads, index);
        if (r->thread) JVMTI(ResumeThread, r->thread);
    }
    JNI(PopLocalFrame, NULL);
}

static void note_stalls(void) {
    is_rescued = true;
    for (const Actor *it = program.actors; it < program.actors + program.actor_count; it++)
        for (int i = it->first; it->is_trusted && i < it->end; i++)
            journal->entries[i].has_stalled = journal->entries[i].in_flight > 0;
}

// The polls since an instruction last ended. Actors that are only slow get all the time they need.
static int poll_for_progress(int idle_polls) {
    unsigned before = journal->progress;
    poll_once();
    return journal->progress == before ? idle_polls + 1 : 0;
}

// Never returns if the actors are stuck: the driver then takes a thread dump, and ends the VM.
static void await_actors(Round *r) {
    for (int idle = 0; trusted_rounds_under_way > 0 && !is_rescued; idle = poll_for_progress(idle))
        if (idle == program.patience) note_stalls();
    // A thread that has suspended itself in a callback is still in its round.
    for (int idle = 0; rounds_under_way > 0; idle = poll_for_progress(idle)) {
        if (idle % POLLS_PER_RESUMPTION == 2) resume_all(r);
        if (idle == (is_rescued ? 1 : 2) * program.patience) journal->phase = STUCK;
    }
    if (is_rescued) resume_all(r);
}

JNIEXPORT void JNICALL Java_Hunt_play(JNIEnv *jni, jclass klass UNUSED, jobjectArray threads,
                                      jclass work) {
    Round round = {.jni = jni}, *r = &round;
    work_class = JNI(NewGlobalRef, work);
    target_threads = JNI(NewGlobalRef, threads);
    journal->phase = PLAYING;
    run_actors(AT_SETUP, 0, jni, NULL, NULL);
    for (Actor *it = program.actors; it < program.actors + program.actor_count; it++)
        if (it->trigger == IN_AGENT_THREAD) start_agent_thread(r, run_agent_thread, it);
    for (int polls = 0; polls < program.millis && !over && !journal->is_told_to_stop; polls++) {
        if (!has_rounds_left() && !has_only_setup()) break;
        poll_once();
    }
    over = true;
    await_actors(r);
}

JNIEXPORT void JNICALL Java_Hunt_linger(JNIEnv *jni, jclass klass UNUSED, jint polls) {
    // Only after a long while, since every actor has resumed what it had suspended.
    if (polls > program.patience / 2 && polls % POLLS_PER_RESUMPTION == 0)
        resume_all(&(Round){.jni = jni});
    if (polls == 2 * program.patience) journal->phase = STUCK;
    poll_once();
}

JNIEXPORT void JNICALL Java_Hunt_finish(JNIEnv *jni, jclass klass UNUSED) {
    (*jni)->DeleteGlobalRef(jni, work_class);
    (*jni)->DeleteGlobalRef(jni, target_threads);
    JVMTI(DestroyRawMonitor, shared_monitor);
    if (journal->phase != STUCK) journal->phase = FINISHED;
}

JNIEXPORT void JNICALL Java_HuntWork_pinned(JNIEnv *jni, jobject work, jint at) {
    call_next(jni, work, at);
}

JNIEXPORT void JNICALL Java_HuntWork_act(JNIEnv *jni, jclass klass UNUSED, jint index) {
    run_actors(IN_TARGET, index, jni, NULL, NULL);
}

JNIEXPORT void JNICALL Java_HuntTarget_lapped(JNIEnv *jni, jclass klass UNUSED, jint index,
                                              jlong sum, jint mark, jint edition,
                                              jboolean keeps_lock) {
    // While a hang is waited out, the targets leave the processors to other scenarios.
    if (over) usleep(POLL_MICROS);
    run_actors(AT_LAP_END, 0, jni, NULL, &(Lap){index, sum, mark, edition, keeps_lock});
}
