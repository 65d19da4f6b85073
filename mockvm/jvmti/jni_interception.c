// The JNI Function Interception group. All threads share one table.
#include "jvmti/functions.h"

jvmtiError jvmti_SetJNIFunctionTable(UNUSED Env *env, const jniNativeInterface *function_table) {
    memmove(jni_table, function_table, sizeof jni_table);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetJNIFunctionTable(UNUSED Env *env, jniNativeInterface **function_table) {
    return give_copy(jni_table, sizeof jni_table, function_table);
}
