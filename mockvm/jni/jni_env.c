#include "jni/jni_env.h"

#include "jni/cells.h"
#include "jni/entry.h"
#include "jni/natives.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "threads/suspension.h"

_Static_assert(sizeof(JniTable) >= (JNI_SLOT_COUNT - 1) * sizeof(void *), "jni.h is too old");

void *jni_table[JNI_SLOT_COUNT];
JavaVM *java_vm;
NativeWatch native_watch;

// The JNI versions since 1.2, each named after the release that brought it.
static const struct {
    int release;
    jint version;
} versions[] = {{2, 0x10002},  {4, 0x10004},   {6, 0x10006},   {8, 0x10008},   {9, 0x90000},
                {10, 0xA0000}, {19, 0x130000}, {20, 0x140000}, {21, 0x150000}, {24, 0x180000}};

jint jni_version(void) {
    size_t at = COUNT_OF(versions) - 1;
    while (at > 0 && versions[at].release > settings.spec_version)
        at--;
    return versions[at].version;
}

bool jni_version_is_supported(jint version) {
    for (size_t at = 0; at < COUNT_OF(versions); at++)
        if (versions[at].version == version) return version <= jni_version();
    return version == JNI_VERSION_1_1;
}

JNIEnv *jni_env(void) {
    static _Thread_local JNIEnv env = (JNIEnv)jni_table;
    return &env;
}

void *watched_entry(const char *name, void *entry) {
    return entry && native_watch.wrap_entry ? native_watch.wrap_entry(name, entry) : entry;
}

void begin_native(Thread *self) {
    if (self) self->context.pins++;
    sched_leave_vm();
}

void end_native(Thread *self) {
    sched_enter_vm();
    thread_checkpoint(self);
    if (self) self->context.pins--;
}

static jint JNICALL GetVersion(JNIEnv *env) {
    ENTER(env);
    return jni_version();
}

static jint JNICALL GetJavaVM(JNIEnv *env, JavaVM **vm) {
    ENTER(env);
    require_pointer(call, vm, "the place for the result");
    *vm = java_vm;
    return JNI_OK;
}

static void fill_table(JniTable *table) {
    INSTALL(GetVersion);
    INSTALL(GetJavaVM);
    install_array_functions(table);
    install_buffer_functions(table);
    install_call_functions(table);
    install_class_functions(table);
    install_exception_functions(table);
    install_field_functions(table);
    install_native_functions(table);
    install_object_functions(table);
    install_string_functions(table);
}

static void free_context_locals(Context *context) {
    free_locals(thread_of_context(context));
}

void jni_install(JavaVM *vm) {
    java_vm = vm;
    JniTable table = {0};
    fill_table(&table);
    memcpy(jni_table, &table, (JNI_SLOT_COUNT - 1) * sizeof(void *));
    jni_table[JNI_SLOT_COUNT - 1] = (void *)GetStringUTFLengthAsLong;
    vm_hooks.call_native = call_native;
    vm_hooks.free_locals = free_context_locals;
    vm_hooks.mark_references = mark_references;
    vm_hooks.clear_dead_references = clear_dead_references;
    register_intrinsics(library_intrinsics);
    register_intrinsics(buffer_intrinsics);
}
