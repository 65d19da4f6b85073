#include "support/sampling.h"

#include "support/agent.h"
#include "support/names.h"
#include "support/transcript.h"
#include "support/wait.h"

enum { LOCAL_REFERENCES = 64 };

static Text breach;

bool expect(bool holds, const char *format, ...) {
    if (holds || breach.s[0]) return holds;
    TEXT_OF_ARGUMENTS(seen, format);
    breach = seen;
    return false;
}

bool expect_success(jvmtiError error) {
    return !error || expect(false, "%s", error_name(error).s);
}

static void take_burst(JNIEnv *jni, int count, Sampler *sample) {
    for (int i = 0; i < count && !breach.s[0]; i++) {
        if (!expect(JNI(PushLocalFrame, LOCAL_REFERENCES) == JNI_OK, "no room for references")) {
            JNI(ExceptionClear);
            return;
        }
        sample(jni);
        JNI(PopLocalFrame, NULL);
    }
}

static void take_round(JNIEnv *jni, Pace pace, jfieldID laps, Sampler *sample) {
    jint before = JNI(GetStaticIntField, pace.fixture, laps);
    for (int polls = 0;; polls++) {
        take_burst(jni, pace.burst, sample);
        if (breach.s[0] || JNI(GetStaticIntField, pace.fixture, laps) != before) return;
        if (!expect(wait_pause(polls), "the targets have stopped moving")) return;
    }
}

bool begin_samples(const char *id) {
    breach = (Text){""};
    return check_begin("%s", id);
}

bool take_samples(JNIEnv *jni, Pace pace, Sampler *sample) {
    jfieldID laps = JNI(GetStaticFieldID, pace.fixture, "laps", "I");
    expect(no_exception(jni), "the fixture counts no laps");
    for (int round = 0; round < pace.rounds && !breach.s[0]; round++)
        take_round(jni, pace, laps, sample);
    return !breach.s[0];
}

void end_samples(void) {
    check_result("%s", breach.s[0] ? breach.s : "holds");
}

void check_samples(JNIEnv *jni, const char *id, Pace pace, Sampler *sample) {
    if (!begin_samples(id)) return;
    take_samples(jni, pace, sample);
    end_samples();
}
