// What every round needs, in the executor and in an export alike.
#include "hunt/helpers.h"

JavaVM *java_vm;
jvmtiEnv *jvmti;
jvmtiEnv *second;
jvmtiEventCallbacks callbacks;
jobjectArray target_threads;
jclass work_class;
jrawMonitorID shared_monitor;
bool redefines;
atomic_bool over;
atomic_bool reshaped[OUTSIDER + 1];
atomic_int writes[OUTSIDER + 1];
atomic_int laps[OUTSIDER + 1];

int below(int bound) {
    return (int)(random() % bound);
}

// A restricted callback has no JNI.
bool begin_round(Round *r) {
    r->env = jvmti;
    return !over && (!r->jni || (!JNI(ExceptionCheck) && JNI(PushLocalFrame, 4096) == JNI_OK));
}

void end_round(Round *r) {
    if (r->jni) JNI(PopLocalFrame, NULL);
}

void start_agent_thread(Round *r, jvmtiStartFunction run, void *argument) {
    if (pick_new_thread(r)) JVMTI(RunAgentThread, r->thread, run, argument, 5);
}

jobject static_object(Round *r, const char *field, const char *type) {
    return JNI(GetStaticObjectField, work_class, JNI(GetStaticFieldID, work_class, field, type));
}

// Waits for a lap of the target that begins after this call.
bool await_whole_lap(Round *r) {
    for (int awaited = laps[r->index] + 2; laps[r->index] < awaited && !over;)
        usleep(100);
    return !over;
}

// The body of the native method that pins a virtual thread.
void call_next(JNIEnv *jni, jobject work, jint at) {
    jmethodID next = (*jni)->GetMethodID(jni, (*jni)->GetObjectClass(jni, work), "next", "(I)V");
    (*jni)->CallVoidMethod(jni, work, next, at);
}
