#include "classes/replacer.h"

enum { MAX_FRAMES = 64 };

// The subject's two frames, from the top.
static const char *const roles[] = {"changing", "steady"};
static jmethodID original_ids[COUNT_OF(roles)];

NATIVE(void, ObsoleteMethods_rememberIds, jclass type) {
    for (int i = 0; i < COUNT_OF(roles); i++)
        original_ids[i] = find_method(type, roles[i]);
}

static bool is_declared_by(JNIEnv *jni, jmethodID method, jclass type) {
    jclass declaring = NULL;
    if (JVMTI(GetMethodDeclaringClass, method, &declaring) != JVMTI_ERROR_NONE) return false;
    bool same = JNI(IsSameObject, declaring, type);
    JNI(DeleteLocalRef, declaring);
    return same;
}

NATIVE(void, ObsoleteMethods_inspect, jstring prefix, jthread thread, jclass type) {
    Text when = string_text(jni, prefix);
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint count = 0;
    if (!REQUIRE(JVMTI(GetStackTrace, thread, 0, MAX_FRAMES, frames, &count))) return;
    // By class, because the name of an obsolete method is not specified.
    int role = 0;
    jboolean obsolete = UNSET;
    for (jint depth = 0; depth < count && role < COUNT_OF(roles); depth++) {
        jmethodID method = frames[depth].method;
        if (!is_declared_by(jni, method, type)) continue;
        CHECK(ID("%s/IsMethodObsolete/%s", when.s, roles[role]),
              JVMTI(IsMethodObsolete, method, &obsolete), "%s, %s ID, at %lld",
              boolean_name(obsolete), method == original_ids[role] ? "original" : "new",
              (long long)frames[depth].location);
        role++;
    }
    if (role < COUNT_OF(roles)) blocked(when.s, "the stack lacks a frame of the class");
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
