#include "support/gate.h"

enum { SLOT_CELL, SLOT_NUMBERS };

// Says what the objects held.
static Text double_contents(JNIEnv *jni, jobject cell, jintArray numbers) {
    if (!cell || !numbers) return text("an object is NULL");
    jint value = int_field(jni, cell, "value"), number = 0;
    JNI(GetIntArrayRegion, numbers, 0, 1, &number);
    if (!no_exception(jni)) return text("the array is empty");
    JNI(SetIntArrayRegion, numbers, 0, 1, &(jint){2 * number});
    no_exception(jni);
    JNI(SetIntField, cell, JNI(GetFieldID, JNI(GetObjectClass, cell), "value", "I"), 2 * value);
    return text("a cell of %d, an array of %d", value, number);
}

static jvmtiError read_local(jthread thread, jint depth, jint slot, jobject *value) {
    return need_frame("GetLocalObject/effect", JVMTI(GetLocalObject, thread, depth, slot, value));
}

NATIVE(jboolean, UnescapedLocals_readAndWrite, jthread thread) {
    if (!REQUIRE(JVMTI(SuspendThread, thread))) return false;
    jint depth = find_frame(thread, "hold");
    jobject cell = NULL, numbers = NULL;
    if (depth >= 0 && check_begin("GetLocalObject") &&
        check_succeeded(read_local(thread, depth, SLOT_CELL, &cell)) &&
        check_succeeded(read_local(thread, depth, SLOT_NUMBERS, &numbers)))
        check_result("%s", double_contents(jni, cell, numbers).s);
    return REQUIRE(JVMTI(ResumeThread, thread)) && depth >= 0;
}

ON_LOAD {
    NEED(.can_access_local_variables = 1, .can_suspend = 1);
}
