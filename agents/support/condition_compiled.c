// The condition "compiled". The mode's options make the VM compile the fixture, and this only
// watches. The proof is a CompiledMethodLoad for a Java frame that leads to the fixture's body.
#include <stdatomic.h>

#include "support/agent.h"
#include "support/conditions.h"
#include "support/transcript.h"
#include "support/wait.h"

enum { MAX_FRAMES = 8, MAX_COMPILED = 1 << 16 };

static jvmtiEnv *watcher;
// The events come before the frames are known, so every method is kept until then.
static _Atomic(jmethodID) compiled[MAX_COMPILED];
static atomic_int compiled_count;

static void JNICALL on_compiled(jvmtiEnv *env UNUSED, jmethodID method, jint size UNUSED,
                                const void *code UNUSED, jint length UNUSED,
                                const jvmtiAddrLocationMap *map UNUSED, const void *info UNUSED) {
    int index = compiled_count++;
    if (index < MAX_COMPILED) compiled[index] = method;
}

static bool was_compiled(jmethodID method) {
    for (int i = 0; i < compiled_count && i < MAX_COMPILED; i++)
        if (compiled[i] == method) return true;
    return false;
}

static int count_compiled(const jvmtiFrameInfo *frames, jint count) {
    int found = 0;
    for (jint i = 0; i < count; i++)
        found += was_compiled(frames[i].method);
    return found;
}

static void listen_for_code(jvmtiEventMode mode) {
    CALL(watcher, SetEventNotificationMode, mode, JVMTI_EVENT_COMPILED_METHOD_LOAD, NULL);
}

static void load(void) {
    watcher = condition_environment(&(jvmtiEventCallbacks){.CompiledMethodLoad = on_compiled});
    if (!watcher) return;
    CALL(watcher, AddCapabilities, CAPABILITIES(.can_generate_compiled_method_load_events = 1));
    listen_for_code(JVMTI_ENABLE);
}

static void begin(JNIEnv *jni UNUSED) {
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint count = 0;
    // From depth 1, since the top frame is the native method that has called this.
    if (!watcher || CALL(watcher, GetStackTrace, NULL, 1, MAX_FRAMES, frames, &count)) return;
    // For the code that was compiled before the VM sent events, or before a late agent came.
    CALL(watcher, GenerateEvents, JVMTI_EVENT_COMPILED_METHOD_LOAD);
    // A VM may decline some methods, as OpenJ9 does while an agent can read their locals.
    WAIT_UNTIL(count_compiled(frames, count) > 0);
    int proved = count_compiled(frames, count);
    listen_for_code(JVMTI_DISABLE);
    if (proved > 0) prove("compiled", "CompiledMethodLoad for %d frames of %d", proved, count);
}

CONDITION("compiled", .load = load, .begin = begin)
