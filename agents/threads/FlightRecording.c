// A VM writes its recording as it exits, so the checks come when the agent is unloaded.
#include <stdio.h>

#include "threads/flight_file.h"

#define RECORDING "recording.jfr"
#define MAX_RECORDING (16 << 20)
#define MAX_NAPS 8

typedef struct {
    Text scope;
    jlong sleeper, carrier; // Java's ids; 0 for no carrier
} Nap;

static Nap naps[MAX_NAPS];
static int nap_count;

static jlong id_of(JNIEnv *jni, jthread thread) {
    if (!thread) return 0;
    jmethodID get_id = JNI(GetMethodID, JNI(GetObjectClass, thread), "getId", "()J");
    if (!no_exception(jni)) return 0;
    jlong id = JNI(CallLongMethod, thread, get_id);
    return no_exception(jni) ? id : 0;
}

NATIVE(void, FlightRecording_noteNap, jstring name, jthread carrier) {
    jthread current = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &current)) || nap_count == MAX_NAPS) return;
    naps[nap_count++] = (Nap){string_text(jni, name), id_of(jni, current), id_of(jni, carrier)};
}

NATIVE(void, FlightRecording_napPinned) {
    // An exception goes on to the caller.
    jmethodID nap = find_method(klass, "nap");
    if (nap) JNI(CallStaticVoidMethod, klass, nap);
}

static Text sleeps_of(jlong java_id, const Picked *sleeps, int count) {
    if (count < 0) return text("the file is malformed");
    Text found = {0};
    for (const Picked *sleep = sleeps; sleep < sleeps + count; sleep++) {
        if (sleep->java_id != java_id) continue;
        text_add(&found, ", ", "a sleep of a %s thread",
                 sleep->is_virtual ? "virtual" : "platform");
    }
    return found.s[0] ? found : text("no sleep");
}

static void check_recording(FILE *file) {
    static uint8_t content[MAX_RECORDING];
    static Picked sleeps[MAX_SLEEPS];
    size_t size = fread(content, 1, sizeof content, file);
    int count = read_sleeps(content, content + size, sleeps);
    for (const Nap *nap = naps; nap < naps + nap_count; nap++) {
        if (!scope("%s", nap->scope.s)) continue;
        OBSERVE("sleeper", "%s", sleeps_of(nap->sleeper, sleeps, count).s);
        if (nap->carrier) OBSERVE("carrier", "%s", sleeps_of(nap->carrier, sleeps, count).s);
    }
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm UNUSED) {
    FILE *file = fopen(RECORDING, "rb");
    if (file) {
        check_recording(file);
        (void)fclose(file);
    } else {
        unsupported("", "needs flight recordings: the VM ignored -XX:StartFlightRecording");
    }
    transcript_end();
}

ON_LOAD {
    defer_transcript_end();
}
