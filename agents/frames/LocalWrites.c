// Writes the locals of two frames, reads them back, and shows what the frames saw as they ended.
#include "frames/values.h"

// What the writes to a frame were answered, each answer once. The effect is printed after it.
static Text inner_answers;
static Text outer_answers;
static bool is_blocked;

static void write_local(JNIEnv *jni, Frame frame, Type type, Text *answers) {
    jvalue value = new_value(jni, type);
    Text written = value_text(jni, type, value);
    Text answer = error_name(set_local(frame, slot_of(type), type, value));
    if (type == OBJECT) JNI(DeleteLocalRef, value.l);
    if (!strstr(answers->s, answer.s)) text_add(answers, " and ", "%s", answer.s);
    Text read = local_text(jni, frame, slot_of(type), type);
    if (same(answer.s, "NONE") && same(read.s, "OPAQUE_FRAME"))
        check_result("NONE, the read is declined");
    else
        check_result("%s%s", answer.s, same(read.s, written.s) ? ", reads back" : "");
}

static void write_frame(JNIEnv *jni, const Situation *at, const char *method, Text *answers) {
    *answers = text("%s", "");
    Frame frame = {jvmti, at->thread, find_frame(at->thread, method)};
    if (frame.depth < 0) return;
    for (Type type = INT; type <= OBJECT; type++)
        if (check_begin("%s/SetLocal%s", method, type_name(type)))
            write_local(jni, frame, type, answers);
}

// A write to a frame of the library could crash the VM at any later time.
static bool reads_another_frame(const Situation *at) {
    const jint own_int = 0x12345678;
    jint depth = find_frame(at->thread, "outer"), value = 0;
    jvmtiError error = JVMTI(GetLocalInt, at->thread, depth, SLOT_INT, &value);
    if (!error) return value != own_int;
    return error == JVMTI_ERROR_INVALID_SLOT || error == JVMTI_ERROR_TYPE_MISMATCH;
}

static void probe(JNIEnv *jni, const Situation *at) {
    // Before version 20 nothing says what a write to a thread that is not suspended does.
    is_blocked = !at->self && !at->suspended && !need_version(20);
    if (is_blocked) return;
    is_blocked = reads_another_frame(at);
    if (is_blocked) {
        blocked("", "GetLocalInt reaches another frame");
        return;
    }
    write_frame(jni, at, "inner", &inner_answers);
    write_frame(jni, at, "outer", &outer_answers);
    // Nothing but the frames keeps the new objects now.
    if (same(at->state, "parked")) REQUIRE(JVMTI(ForceGarbageCollection));
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    if (is_blocked || !earlier_checks_ran("")) return;
    OBSERVE("inner/effect", "%s: %s", inner_answers.s, target_text(jni, at, "innerLocals").s);
    OBSERVE("outer/effect", "%s: %s", outer_answers.s, target_text(jni, at, "outerLocals").s);
}

ON_LOAD {
    if (NEED(.can_access_local_variables = 1)) use_situations(probe, afterwards);
}
