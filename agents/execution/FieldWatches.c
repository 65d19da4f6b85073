// Sets and clears watches, and uses watched fields through JNI; the trace logs the events.
#include <string.h>

#include "support/gate.h"
#include "support/trace.h"

// The JNI type, the instance field, and the value that the fixture stores too.
#define EACH_FIELD(DO)                 \
    DO(Boolean, "z", JNI_TRUE);        \
    DO(Byte, "b", -17);                \
    DO(Char, "c", 0xfffe);             \
    DO(Short, "s", -1234);             \
    DO(Int, "i", -123456789);          \
    DO(Long, "j", 0x1122334455667788); \
    DO(Float, "f", -2.5F);             \
    DO(Double, "d", 4294967296.25);    \
    DO(Object, "l", object)

NATIVE(void, FieldWatches_00024Traced_jniPut, jobject box, jobject object) {
    jclass holder = JNI(GetObjectClass, box);
#define PUT(Type, name, value) JNI(Set##Type##Field, box, find_declared_field(holder, name), value)
    EACH_FIELD(PUT);
}

NATIVE(void, FieldWatches_00024Traced_jniPutStatic, jclass holder, jobject object) {
#define PUT_STATIC(Type, name, value) \
    JNI(SetStatic##Type##Field, holder, find_declared_field(holder, "s" name), value)
    EACH_FIELD(PUT_STATIC);
}

NATIVE(void, FieldWatches_00024Traced_jniGet, jobject box) {
    jclass holder = JNI(GetObjectClass, box);
#define GET(Type, name, value) JNI(Get##Type##Field, box, find_declared_field(holder, name))
    EACH_FIELD(GET);
}

NATIVE(void, FieldWatches_00024Traced_jniGetStatic, jclass holder) {
#define GET_STATIC(Type, name, value) \
    JNI(GetStatic##Type##Field, holder, find_declared_field(holder, "s" name))
    EACH_FIELD(GET_STATIC);
}

static struct {
    JNIEnv *jni;
    jobject box;
    jint value;
} store;

// The event is disabled first, since the store is itself a use of a watched field.
static void store_now(jvmtiEvent event, jmethodID method UNUSED, jlocation location UNUSED) {
    after_traced_event = NULL;
    JNIEnv *jni = store.jni;
    jthread self = NULL;
    jfieldID field = find_declared_field(JNI(GetObjectClass, store.box), "i");
    if (field && REQUIRE(JVMTI(GetCurrentThread, &self)) && REQUIRE(disable_event(event, self)))
        JNI(SetIntField, store.box, field, store.value);
    JNI(DeleteGlobalRef, store.box);
}

NATIVE(void, FieldWatches_storeAtNextEvent, jobject box, jint value) {
    store.jni = jni; // There is one carrier, so it stays the thread's.
    store.box = JNI(NewGlobalRef, box);
    store.value = value;
    after_traced_event = store_now;
}

static void copy_now(jvmtiEvent event UNUSED, jmethodID method UNUSED, jlocation location UNUSED) {
    after_traced_event = NULL;
    JNIEnv *jni = store.jni;
    jclass holder = JNI(GetObjectClass, store.box);
    jfieldID own = find_declared_field(holder, "s"), shared = find_declared_field(holder, "ss");
    if (own && shared) {
        JNI(SetStaticShortField, holder, shared, JNI(GetShortField, store.box, own));
        JNI(SetShortField, store.box, own, JNI(GetStaticShortField, holder, shared));
    }
    JNI(DeleteGlobalRef, store.box);
}

NATIVE(void, FieldWatches_copyAtNextEvent, jobject box) {
    store.jni = jni;
    store.box = JNI(NewGlobalRef, box);
    after_traced_event = copy_now;
}

static const char *const FUNCTIONS[] = {"ClearFieldAccessWatch", "ClearFieldModificationWatch",
                                        "SetFieldAccessWatch", "SetFieldModificationWatch"};

static jvmtiError call(jvmtiEnv *env, const char *function, jclass holder, jfieldID field) {
    bool access = strstr(function, "Access");
    if (strstr(function, "Set"))
        return access ? CALL(env, SetFieldAccessWatch, holder, field)
                      : CALL(env, SetFieldModificationWatch, holder, field);
    return access ? CALL(env, ClearFieldAccessWatch, holder, field)
                  : CALL(env, ClearFieldModificationWatch, holder, field);
}

static bool can_call(const char *function, const char *id) {
    bool access = strstr(function, "Access");
    return HOLDS(id, .can_generate_field_access_events = access,
                 .can_generate_field_modification_events = !access);
}

NATIVE(void, FieldWatches_request, jstring function, jstring id, jclass holder) {
    after_traced_event = NULL; // It is still set if the VM lost the event that it was meant for.
    Text name = string_text(jni, function);
    jfieldID field = JNI(GetFieldID, holder, "later", "I");
    if (!no_exception(jni)) return;
    Text check = text("%s/%s", name.s, string_text(jni, id).s);
    if (can_call(name.s, check.s)) CHECK_ERROR(check.s, call(jvmti, name.s, holder, field));
}

NATIVE(void, FieldWatches_checkArguments, jclass holder) {
    jfieldID field = find_declared_field(holder, "unwatched");
    jobject string = JNI(NewStringUTF, "no class");
    jvmtiEnv *bare = new_environment();
    if (!no_exception(jni) || !field || !bare) return;
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        const char *name = FUNCTIONS[i];
        CHECK_ERROR(ID("%s/no-capability", name), call(bare, name, holder, field));
        if (!can_call(name, name)) continue;
        CHECK_ERROR(ID("%s/null-class", name), call(jvmti, name, NULL, field));
        CHECK_ERROR(ID("%s/not-a-class", name), call(jvmti, name, string, field));
        CHECK_ERROR(ID("%s/null-field", name), call(jvmti, name, holder, NULL));
    }
    CALL(bare, DisposeEnvironment);
}

ON_LOAD {
    // The requests of both kinds of thread are for the same field.
    IN_SEQUENCE("platform/SetFieldAccessWatch", "platform/SetFieldModificationWatch",
                "platform/ClearFieldAccessWatch", "platform/ClearFieldModificationWatch",
                "virtual/SetFieldAccessWatch", "virtual/SetFieldModificationWatch",
                "virtual/ClearFieldAccessWatch", "virtual/ClearFieldModificationWatch");
    WANT(.can_generate_field_access_events = 1, .can_generate_field_modification_events = 1);
    use_trace();
}
