#include "classes/replacer.h"

// The subject's two frames, from the top.
static const char *const roles[] = {"changing", "steady"};
static jmethodID original_ids[COUNT_OF(roles)];

NATIVE(void, ObsoleteMethods_rememberIds, jclass type) {
    for (int i = 0; i < COUNT_OF(roles); i++)
        original_ids[i] = find_method(type, roles[i]);
}

NATIVE(void, ObsoleteMethods_inspect, jstring prefix, jthread thread, jclass type) {
    Text when = string_text(jni, prefix);
    jvmtiFrameInfo frames[COUNT_OF(roles)];
    if (!find_frames_of(jni, thread, type, frames, COUNT_OF(roles))) return;
    jboolean obsolete = UNSET;
    for (int i = 0; i < COUNT_OF(roles); i++) {
        CHECK(ID("%s/IsMethodObsolete/%s", when.s, roles[i]),
              JVMTI(IsMethodObsolete, frames[i].method, &obsolete), "%s, %s ID, at %lld",
              boolean_name(obsolete), frames[i].method == original_ids[i] ? "original" : "new",
              (long long)frames[i].location);
    }
    CHECK(ID("%s/IsMethodObsolete/original-id", when.s),
          JVMTI(IsMethodObsolete, original_ids[0], &obsolete), "%s", boolean_name(obsolete));
}

NATIVE(void, ObsoleteMethods_runPinned, jobject action) {
    jmethodID run = JNI(GetMethodID, JNI(GetObjectClass, action), "run", "()V");
    if (run) JNI(CallVoidMethod, action, run);
}

ON_LOAD {
    use_replacer();
}
