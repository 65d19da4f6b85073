// Asks for the receiver of each native frame in which the library keeps a thread waiting.
#include "support/gate.h"

enum { MOST_FRAMES = 64, ACC_STATIC = 0x8, ACC_NATIVE = 0x100 };

// Empty if the frame has no receiver or gives a fitting one.
static Text complaint_about(JNIEnv *jni, jthread thread, jint depth, jmethodID method) {
    jint modifiers = 0;
    jclass holder = NULL;
    jobject receiver = NULL;
    jvmtiError error = JVMTI(GetMethodModifiers, method, &modifiers);
    if (!error && (modifiers & (ACC_STATIC | ACC_NATIVE)) != ACC_NATIVE) return text("%s", "");
    if (!error) error = JVMTI(GetMethodDeclaringClass, method, &holder);
    if (!error) error = JVMTI(GetLocalInstance, thread, depth, &receiver);
    if (error) return error_name(error);
    if (!receiver) return text("a receiver is NULL");
    return text("%s", JNI(IsInstanceOf, receiver, holder) ? "" : "a receiver is of another class");
}

static void probe(JNIEnv *jni, const Situation *at) {
    jvmtiFrameInfo frames[MOST_FRAMES];
    jint count = 0;
    if (!REQUIRE(JVMTI(GetStackTrace, at->thread, 0, MOST_FRAMES, frames, &count))) return;
    if (!check_begin("GetLocalInstance")) return;
    Text complaint = {0};
    for (jint depth = 0; depth < count && !complaint.s[0]; depth++)
        complaint = complaint_about(jni, at->thread, depth, frames[depth].method);
    check_result("%s", complaint.s[0] ? complaint.s : "each receiver is of its method's class");
}

ON_LOAD {
    if (NEED(.can_access_local_variables = 1)) use_situations(probe, NULL);
}
