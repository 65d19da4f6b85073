// References, objects and their monitors.
#include "jni/cells.h"
#include "jni/entry.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "threads/monitor.h"

static jobject JNICALL NewLocalRef(JNIEnv *env, jobject reference) {
    ENTER(env);
    return new_local(call->self, object_or_null(call, reference));
}

static jobject JNICALL NewGlobalRef(JNIEnv *env, jobject reference) {
    ENTER(env);
    return new_global(object_or_null(call, reference));
}

static jweak JNICALL NewWeakGlobalRef(JNIEnv *env, jobject reference) {
    ENTER(env);
    return new_weak(object_or_null(call, reference));
}

static void delete_of_type(const JniCall *call, jobject reference, jobjectRefType type) {
    static const char *const names[] = {"", "local", "global", "weak global"};
    if (!reference) return;
    object_or_null(call, reference);
    if (reference_type(reference) != type)
        misuse(call, "the reference is a %s one", names[reference_type(reference)]);
    delete_reference(reference);
}

static void JNICALL DeleteLocalRef(JNIEnv *env, jobject reference) {
    ENTER_ALLOWING_EXCEPTION(env);
    delete_of_type(call, reference, JNILocalRefType);
}

static void JNICALL DeleteGlobalRef(JNIEnv *env, jobject reference) {
    ENTER_ALLOWING_EXCEPTION(env);
    delete_of_type(call, reference, JNIGlobalRefType);
}

static void JNICALL DeleteWeakGlobalRef(JNIEnv *env, jweak reference) {
    ENTER_ALLOWING_EXCEPTION(env);
    delete_of_type(call, reference, JNIWeakGlobalRefType);
}

static jint JNICALL EnsureLocalCapacity(JNIEnv *env, jint capacity) {
    ENTER(env);
    return capacity < 0 ? JNI_ERR : JNI_OK;
}

static jint JNICALL PushLocalFrame(JNIEnv *env, jint capacity) {
    ENTER_ALLOWING_EXCEPTION(env);
    if (capacity < 0) return JNI_ERR;
    push_local_frame(call->self);
    return JNI_OK;
}

static jobject JNICALL PopLocalFrame(JNIEnv *env, jobject result) {
    ENTER_ALLOWING_EXCEPTION(env);
    Object *kept = object_or_null(call, result);
    pop_local_frame(call->self);
    return new_local(call->self, kept);
}

static jobjectRefType JNICALL GetObjectRefType(JNIEnv *env, jobject reference) {
    ENTER(env);
    const Thread *owner = reference_owner(reference);
    return owner && owner != call->self ? JNIInvalidRefType : reference_type(reference);
}

static jboolean JNICALL IsSameObject(JNIEnv *env, jobject first, jobject second) {
    ENTER(env);
    return object_or_null(call, first) == object_or_null(call, second);
}

static jobject JNICALL AllocObject(JNIEnv *env, jclass clazz) {
    ENTER(env);
    return give_instance(call, class_argument(call, clazz));
}

static jclass JNICALL GetObjectClass(JNIEnv *env, jobject reference) {
    ENTER(env);
    return new_local(call->self, object_argument(call, reference)->class->mirror);
}

static jboolean JNICALL IsInstanceOf(JNIEnv *env, jobject reference, jclass clazz) {
    ENTER(env);
    const Object *object = object_or_null(call, reference);
    const Class *class = class_argument(call, clazz);
    return !object || is_instance(object, class);
}

static jboolean JNICALL IsVirtualThread(JNIEnv *env, jobject reference) {
    ENTER(env);
    return is_instance(object_or_null(call, reference), library.virtual_thread);
}

static Object *lock_argument(const JniCall *call, jobject reference) {
    Object *object = object_or_null(call, reference);
    if (!object) throw_null_pointer(call->context);
    return object;
}

static jint JNICALL MonitorEnter(JNIEnv *env, jobject reference) {
    ENTER(env);
    Object *object = lock_argument(call, reference);
    if (!object) return JNI_ERR;
    HOLD(call->context, object);
    monitor_enter_from_native(call->self, object);
    return JNI_OK;
}

static jint JNICALL MonitorExit(JNIEnv *env, jobject reference) {
    ENTER_ALLOWING_EXCEPTION(env);
    Object *object = lock_argument(call, reference);
    if (!object) return JNI_ERR;
    return require_owner(call->self, object) && monitor_exit(call->self, object) ? JNI_OK : JNI_ERR;
}

void install_object_functions(JniTable *table) {
    INSTALL(NewLocalRef);
    INSTALL(NewGlobalRef);
    INSTALL(NewWeakGlobalRef);
    INSTALL(DeleteLocalRef);
    INSTALL(DeleteGlobalRef);
    INSTALL(DeleteWeakGlobalRef);
    INSTALL(EnsureLocalCapacity);
    INSTALL(PushLocalFrame);
    INSTALL(PopLocalFrame);
    INSTALL(GetObjectRefType);
    INSTALL(IsSameObject);
    INSTALL(AllocObject);
    INSTALL(GetObjectClass);
    INSTALL(IsInstanceOf);
    INSTALL(IsVirtualThread);
    INSTALL(MonitorEnter);
    INSTALL(MonitorExit);
}
