// The condition "collecting". A thread of its own keeps the collector busy while the case makes its
// calls, and there is a collection on either side of each probe. The proof is their count.
//
// Most collections are provoked with garbage. Where the heap has generations those are the quick
// ones, and they move every young object. Now and then a forced one unloads a class too.
#include <stdatomic.h>

#include "support/agent.h"
#include "support/conditions.h"
#include "support/transcript.h"
#include "support/wait.h"

enum {
    GARBAGE_BYTES = 64 * 1024,
    MAX_GARBAGE_ARRAYS = 48,
    LAPS_PER_UNLOADING = 16,
    PAUSES_PER_LAP = 4,
    LONG_PAUSE = 1000,
    PROVING_COLLECTIONS = 2,
};

// "class Dropped {}" with no members, not even a constructor.
static const char dropped_class[] = "\xca\xfe\xba\xbe\0\0\0\x34\0\5"
                                    "\7\0\2\1\0\7Dropped\7\0\4\1\0\x10java/lang/Object"
                                    "\0\x20\0\1\0\3\0\0\0\0\0\0\0";

static jvmtiEnv *counter;
static jclass loader_class;
static jmethodID loader_constructor;
static atomic_int collections;
static atomic_bool wanted, running;
// Set once a collector has let all that garbage pass, as one with a large young generation does.
static atomic_bool must_force;

static void JNICALL on_collected(jvmtiEnv *env UNUSED) {
    collections++;
}

static void JNICALL on_death(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED) {
    wanted = false;
}

static void collect(JNIEnv *jni) {
    int before = collections;
    for (int made = 0; !must_force && collections == before; made++) {
        jbyteArray garbage = JNI(NewByteArray, GARBAGE_BYTES);
        // A case may have filled the heap on purpose.
        if (!garbage) JNI(ExceptionClear);
        if (!garbage) return;
        JNI(DeleteLocalRef, garbage);
        if (made == MAX_GARBAGE_ARRAYS) must_force = true;
    }
    if (collections == before) CALL(counter, ForceGarbageCollection);
}

static void unload_a_class(JNIEnv *jni) {
    jobject loader = JNI(NewObject, loader_class, loader_constructor);
    if (!JNI(ExceptionCheck)) {
        const jbyte *bytes = (const jbyte *)dropped_class;
        JNI(DeleteLocalRef, JNI(DefineClass, "Dropped", loader, bytes, sizeof dropped_class));
    }
    JNI(ExceptionClear);
    JNI(DeleteLocalRef, loader);
    CALL(counter, ForceGarbageCollection);
}

static void JNICALL keep_collecting(jvmtiEnv *env UNUSED, JNIEnv *jni, void *argument UNUSED) {
    for (int lap = 1; wanted; lap++) {
        if (lap % LAPS_PER_UNLOADING == PROVING_COLLECTIONS)
            unload_a_class(jni);
        else
            collect(jni);
        for (int i = 0; i < PAUSES_PER_LAP && wanted; i++)
            wait_pause(LONG_PAUSE);
    }
    JNI(DeleteGlobalRef, loader_class);
    running = false;
}

static void load(void) {
    counter = condition_environment(
        &(jvmtiEventCallbacks){.GarbageCollectionFinish = on_collected, .VMDeath = on_death});
    if (!counter) return;
    CALL(counter, AddCapabilities, CAPABILITIES(.can_generate_garbage_collection_events = 1));
    CALL(counter, SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, NULL);
}

NATIVE(void, gate_Conditions_startCollecting, jthread thread, jclass loader) {
    if (!counter) return;
    loader_constructor = JNI(GetMethodID, loader, "<init>", "()V");
    if (!loader_constructor) return;
    loader_class = JNI(NewGlobalRef, loader);
    CALL(counter, SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
         NULL);
    wanted = running = true;
    if (CALL(counter, RunAgentThread, thread, keep_collecting, NULL, JVMTI_THREAD_NORM_PRIORITY)) {
        wanted = running = false;
        return;
    }
    WAIT_UNTIL(collections >= PROVING_COLLECTIONS);
    int counted = collections;
    if (counted >= PROVING_COLLECTIONS) prove("collecting", "%d collections so far", counted);
}

static void around_probe(JNIEnv *jni) {
    if (wanted && !JNI(ExceptionCheck)) collect(jni);
}

static void end(void) {
    wanted = false;
    WAIT_UNTIL(!running);
}

CONDITION("collecting", .load = load, .around_probe = around_probe, .end = end)
