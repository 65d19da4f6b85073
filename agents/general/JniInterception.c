// Replacing entries of the JNI function table.
#include <stdatomic.h>

#include "support/gate.h"

enum { MARKED_LENGTH = 77, SHIFT = 1000 };

static jniNativeInterface *original;

// Only the fixture's own array is treated apart, since the VM's libraries use the table too.
static jsize JNICALL shifted_length(JNIEnv *jni, jarray array) {
    jsize length = original->GetArrayLength(jni, array);
    return length == MARKED_LENGTH ? length + SHIFT : length;
}

static atomic_int field_reads;
static _Atomic(jfieldID) counted_field;

// VMs have fast paths for this function, which must give way.
static jint JNICALL counting_get(JNIEnv *jni, jobject holder, jfieldID field) {
    if (field == counted_field) field_reads++;
    return original->GetIntField(jni, holder, field);
}

NATIVE(jint, JniInterception_length, jarray array) {
    return JNI(GetArrayLength, array);
}

static const char *entry_name(const jniNativeInterface *table) {
    if (table->GetArrayLength == shifted_length) return "replaced";
    return table->GetArrayLength == original->GetArrayLength ? "original" : "unknown";
}

static void check_table(const char *id, jvmtiEnv *env) {
    jniNativeInterface *table = NULL;
    if (CHECK(id, CALL(env, GetJNIFunctionTable, &table), "%s", entry_name(table)))
        deallocate(table);
}

NATIVE(jboolean, JniInterception_intercept, jarray array) {
    CHECK_ERROR("GetJNIFunctionTable/null", JVMTI(GetJNIFunctionTable, NULL));
    CHECK_ERROR("SetJNIFunctionTable/null", JVMTI(SetJNIFunctionTable, NULL));
    IN_SEQUENCE("");
    jniNativeInterface *changed = NULL;
    if (!REQUIRE(JVMTI(GetJNIFunctionTable, &original)) ||
        !REQUIRE(JVMTI(GetJNIFunctionTable, &changed)))
        return false;
    OBSERVE("GetJNIFunctionTable/callable", "%d", original->GetArrayLength(jni, array));
    changed->GetArrayLength = shifted_length;
    changed->GetIntField = counting_get;
    OBSERVE("GetJNIFunctionTable/is-a-copy", "%d", JNI(GetArrayLength, array));
    CHECK("SetJNIFunctionTable/caller", JVMTI(SetJNIFunctionTable, changed), "%d",
          JNI(GetArrayLength, array));
    changed->GetArrayLength = original->GetArrayLength;
    OBSERVE("SetJNIFunctionTable/is-copied", "%d", JNI(GetArrayLength, array));
    deallocate(changed);
    check_table("GetJNIFunctionTable/modified", jvmti);
    jvmtiEnv *other = new_environment();
    if (!other) return true;
    check_table("GetJNIFunctionTable/other-environment", other);
    CALL(other, DisposeEnvironment);
    return true;
}

NATIVE(void, JniInterception_restore, jarray array, jobject holder) {
    counted_field = JNI(GetFieldID, klass, "number", "I");
    if (!no_exception(jni)) return;
    jint number = JNI(GetIntField, holder, counted_field);
    OBSERVE("SetJNIFunctionTable/field-access", "%d, read %d time", number, field_reads);
    CHECK("SetJNIFunctionTable/restored", JVMTI(SetJNIFunctionTable, original), "%d",
          JNI(GetArrayLength, array));
    check_table("GetJNIFunctionTable/restored", jvmti);
}

ON_LOAD {
}

// No sooner, since another thread may still be inside one of the replacements.
JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm UNUSED) {
    deallocate(original);
}
