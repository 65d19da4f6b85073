// The Object group, but for GetObjectMonitorUsage.
#include "jvmti/functions.h"
#include "runtime/heap.h"

jvmtiError jvmti_GetObjectSize(Env *env UNUSED, jobject object, jlong *size_ptr) {
    Object *measured;
    TRY(get_object(object, &measured));
    *size_ptr = object_size(measured);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectHashCode(Env *env UNUSED, jobject object, jint *hash_code_ptr) {
    Object *hashed;
    TRY(get_object(object, &hashed));
    *hash_code_ptr = identity_hash(hashed);
    return JVMTI_ERROR_NONE;
}
