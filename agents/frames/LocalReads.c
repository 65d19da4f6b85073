// Reads the locals of two frames in every situation.
#include "frames/values.h"

static void read_frame(JNIEnv *jni, const Situation *at, const char *method) {
    Frame frame = {jvmti, at->thread, find_frame(at->thread, method)};
    if (frame.depth < 0) return;
    for (Type type = INT; type <= OBJECT; type++)
        OBSERVE(ID("%s/GetLocal%s", method, type_name(type)), "%s",
                local_text(jni, frame, slot_of(type), type).s);
    if (!at->suspended && !at->self) return;
    OBSERVE(ID("%s/GetLocalInt/narrow", method), "%s %s %s %s",
            local_text(jni, frame, SLOT_BOOLEAN, INT).s, local_text(jni, frame, SLOT_BYTE, INT).s,
            local_text(jni, frame, SLOT_CHAR, INT).s, local_text(jni, frame, SLOT_SHORT, INT).s);
}

static void read_instance(JNIEnv *jni, const Situation *at, const char *method, jobject expected) {
    jint depth = find_frame(at->thread, method);
    jobject instance = NULL;
    if (depth < 0) return;
    CHECK(ID("%s/GetLocalInstance", method), JVMTI(GetLocalInstance, at->thread, depth, &instance),
          "%s", JNI(IsSameObject, instance, expected) ? "this" : object_name(jni, instance).s);
}

// The receivers of all of a carrier's frames, which must not include its passenger's.
static void read_carrier(JNIEnv *jni, const Situation *at) {
    jint count = 0;
    if (!REQUIRE(JVMTI(GetFrameCount, at->thread, &count)) || !check_begin("GetLocalInstance"))
        return;
    int passengers = 0;
    for (jint depth = 0; depth < count; depth++) {
        jobject instance = NULL;
        if (JVMTI(GetLocalInstance, at->thread, depth, &instance)) continue;
        passengers += JNI(IsSameObject, instance, at->target);
        JNI(DeleteLocalRef, instance);
    }
    check_result("%d frames of the passenger", passengers);
}

static void probe(JNIEnv *jni, const Situation *at) {
    if (at->kind == KIND_CARRIER) {
        read_carrier(jni, at);
        return;
    }
    if (at->suspended || at->self) {
        read_frame(jni, at, "inner");
        read_instance(jni, at, "inner", NULL);
    }
    read_frame(jni, at, "outer");
    read_instance(jni, at, "outer", at->target);
}

ON_LOAD {
    if (NEED(.can_access_local_variables = 1)) use_situations(probe, NULL);
}
