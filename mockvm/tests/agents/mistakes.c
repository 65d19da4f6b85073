// One small agent for each mistake that -Xcheck:jvmti reports; the option picks one by its name.
// Each runs twice, from programs/misuse/Mistakes.java.
#include <jvmti.h>
#include <pthread.h>
#include <string.h>

// A statement after each call keeps it from being a tail call, which has no place to report.
static volatile int calls;
#define JVMTI(function, ...) ((*jvmti)->function(jvmti, ##__VA_ARGS__), calls++)
#define JNI(...) CALL(__VA_ARGS__)
#define CALL(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define UNUSED __attribute__((unused))
#define MISTAKE(name) static void name(JNIEnv *jni UNUSED, jclass own UNUSED)

static JavaVM *vm;
static jvmtiEnv *jvmti;
static jvmtiEventCallbacks callbacks;
static jrawMonitorID lock;
static JNIEnv *kept_jni;
static jobject kept, result;

static void listen_to(jvmtiEvent event) {
    JVMTI(SetEventCallbacks, &callbacks, sizeof callbacks);
    JVMTI(SetEventNotificationMode, JVMTI_ENABLE, event, NULL);
}

static void *run_attached(void *body) {
    JNIEnv *jni;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "helper", NULL};
    (*vm)->AttachCurrentThread(vm, (void **)&jni, &arguments);
    ((void (*)(JNIEnv *))body)(jni);
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

static void on_other_thread(void (*body)(JNIEnv *)) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_attached, (void *)body) == 0) pthread_join(thread, NULL);
}

MISTAKE(leak_signature) {
    char *signature;
    JVMTI(GetClassSignature, own, &signature, NULL);
}

MISTAKE(leak_inner_block) {
    jint count;
    jvmtiExtensionEventInfo *events;
    JVMTI(GetExtensionEvents, &count, &events);
    JVMTI(Deallocate, (unsigned char *)events);
}

MISTAKE(leak_characters) {
    JNI(GetStringUTFChars, JNI(NewStringUTF, "text"), NULL), calls++;
}

MISTAKE(deallocate_twice) {
    unsigned char *memory, *next;
    JVMTI(Allocate, 8, &memory);
    JVMTI(Deallocate, memory);
    // From malloc alone, this would be the same block again.
    JVMTI(Allocate, 8, &next);
    JVMTI(Deallocate, memory);
    JVMTI(Deallocate, next);
}

MISTAKE(deallocate_static) {
    static unsigned char memory[8];
    JVMTI(Deallocate, memory);
}

static void JNICALL return_own_buffer(UNUSED jvmtiEnv *env, UNUSED JNIEnv *jni, UNUSED jclass old,
                                      UNUSED jobject loader, UNUSED const char *name,
                                      UNUSED jobject domain, jint length, const unsigned char *data,
                                      jint *new_length, unsigned char **new_data) {
    *new_length = length;
    *new_data = (unsigned char *)data;
}

MISTAKE(hook_without_allocate) {
    callbacks.ClassFileLoadHook = return_own_buffer;
    listen_to(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK);
}

MISTAKE(keep_local) {
    jint hash;
    if (kept) JVMTI(GetObjectHashCode, kept, &hash);
    kept = own;
}

MISTAKE(keep_local_for_jni) {
    if (kept) JNI(GetSuperclass, kept), calls++;
    kept = own;
}

MISTAKE(return_popped_local) {
    JNI(PushLocalFrame, 1);
    result = JNI(NewStringUTF, "text");
    JNI(PopLocalFrame, NULL);
}

static void use_kept(JNIEnv *jni) {
    JNI(GetSuperclass, kept), calls++;
}

MISTAKE(share_local) {
    kept = own;
    on_other_thread(use_kept);
}

static void use_kept_jni(UNUSED JNIEnv *own_jni) {
    JNIEnv *jni = kept_jni;
    JNI(GetVersion), calls++;
}

MISTAKE(share_jni) {
    kept_jni = jni;
    on_other_thread(use_kept_jni);
}

MISTAKE(use_deleted_global) {
    jint hash;
    jobject global = JNI(NewGlobalRef, own);
    JNI(DeleteGlobalRef, global);
    JVMTI(GetObjectHashCode, global, &hash);
}

MISTAKE(leak_global) {
    kept = JNI(NewGlobalRef, own);
}

MISTAKE(leak_weak) {
    kept = JNI(NewWeakGlobalRef, own);
}

MISTAKE(set_property_late) {
    JVMTI(SetSystemProperty, "java.class.path", "");
}

MISTAKE(suspend_unable) {
    JVMTI(SuspendThread, NULL);
}

MISTAKE(listen_unable) {
    JVMTI(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_SINGLE_STEP, NULL);
}

MISTAKE(extension_unable) {
    jint count;
    jvmtiExtensionFunctionInfo *functions;
    jthread found;
    JVMTI(GetExtensionFunctions, &count, &functions);
    functions[0].func(jvmti, NULL, &found), calls++;
}

static void JNICALL ask_in_collection(UNUSED jvmtiEnv *env) {
    jint version;
    JVMTI(GetVersionNumber, &version);
}

MISTAKE(call_in_collection) {
    callbacks.GarbageCollectionFinish = ask_in_collection;
    listen_to(JVMTI_EVENT_GARBAGE_COLLECTION_FINISH);
    JVMTI(ForceGarbageCollection);
}

static void JNICALL ask_at_free(UNUSED jvmtiEnv *env, UNUSED jlong tag) {
    JNIEnv *jni;
    (*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_1_8);
    JNI(ExceptionCheck), calls++;
}

MISTAKE(jni_at_free) {
    callbacks.ObjectFree = ask_at_free;
    listen_to(JVMTI_EVENT_OBJECT_FREE);
    jobject garbage = JNI(AllocObject, own);
    JVMTI(SetTag, garbage, 1);
    JNI(DeleteLocalRef, garbage);
    JVMTI(ForceGarbageCollection);
}

static jint JNICALL ask_in_walk(UNUSED jlong class_tag, UNUSED jlong size, UNUSED jlong *tag,
                                UNUSED jint length, void *object) {
    jint hash;
    JVMTI(GetObjectHashCode, object, &hash);
    return JVMTI_VISIT_ABORT;
}

MISTAKE(call_in_walk) {
    JVMTI(IterateThroughHeap, 0, NULL,
          &(jvmtiHeapCallbacks){.heap_iteration_callback = ask_in_walk}, own);
}

MISTAKE(ignore_exception) {
    JNI(FindClass, "Missing");
    JNI(GetSuperclass, own);
    JNI(ExceptionClear);
}

static void enter_for_good(UNUSED JNIEnv *jni) {
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RawMonitorWait, lock, 1);
    JVMTI(RawMonitorExit, lock);
}

MISTAKE(keep_monitor) {
    if (!kept) on_other_thread(enter_for_good);
    kept = own;
}

MISTAKE(pass_string_as_class) {
    JNI(GetSuperclass, JNI(NewStringUTF, "text")), calls++;
}

static void JNICALL behave_in_collection(UNUSED jvmtiEnv *env) {
    unsigned char *memory;
    JVMTI(Allocate, 1, &memory);
    JVMTI(Deallocate, memory);
}

static void JNICALL wait_for_good(UNUSED jvmtiEnv *env, UNUSED JNIEnv *jni, UNUSED void *data) {
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RawMonitorNotifyAll, lock);
    for (;;)
        JVMTI(RawMonitorWait, lock, 0);
}

// The right way to do each of the things above.
MISTAKE(none) {
    for (int i = 0; i < 5000; i++)
        behave_in_collection(jvmti);
    JVMTI(Deallocate, NULL);
    jstring text = JNI(NewStringUTF, "text");
    JNI(ReleaseStringUTFChars, text, JNI(GetStringUTFChars, text, NULL));
    kept = JNI(NewGlobalRef, own);
    on_other_thread(use_kept);
    JNI(DeleteWeakGlobalRef, JNI(NewWeakGlobalRef, own));
    JNI(FindClass, "Missing");
    JNI(DeleteGlobalRef, kept);
    if (JNI(ExceptionCheck)) JNI(ExceptionClear);
    callbacks.GarbageCollectionStart = behave_in_collection;
    listen_to(JVMTI_EVENT_GARBAGE_COLLECTION_START);
    JVMTI(ForceGarbageCollection);

    jrawMonitorID doomed;
    JVMTI(CreateRawMonitor, "doomed", &doomed);
    JVMTI(RawMonitorEnter, doomed);
    JVMTI(DestroyRawMonitor, doomed);
    jclass thread = JNI(FindClass, "java/lang/Thread");
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RunAgentThread, JNI(NewObject, thread, JNI(GetMethodID, thread, "<init>", "()V")),
          wait_for_good, NULL, JVMTI_THREAD_NORM_PRIORITY);
    JVMTI(RawMonitorWait, lock, 0);
    JVMTI(RawMonitorExit, lock);
}

#define ENTRY(name) {#name, name}
static const struct {
    const char *name;
    void (*commit)(JNIEnv *jni, jclass own);
} mistakes[] = {
    ENTRY(leak_signature),
    ENTRY(leak_inner_block),
    ENTRY(leak_characters),
    ENTRY(deallocate_twice),
    ENTRY(deallocate_static),
    ENTRY(hook_without_allocate),
    ENTRY(keep_local),
    ENTRY(keep_local_for_jni),
    ENTRY(return_popped_local),
    ENTRY(share_local),
    ENTRY(share_jni),
    ENTRY(use_deleted_global),
    ENTRY(leak_global),
    ENTRY(leak_weak),
    ENTRY(set_property_late),
    ENTRY(suspend_unable),
    ENTRY(listen_unable),
    ENTRY(extension_unable),
    ENTRY(call_in_collection),
    ENTRY(jni_at_free),
    ENTRY(call_in_walk),
    ENTRY(ignore_exception),
    ENTRY(keep_monitor),
    ENTRY(pass_string_as_class),
    ENTRY(none),
};
static size_t chosen;

JNIEXPORT jobject JNICALL Java_Mistakes_commit(JNIEnv *jni, jclass own) {
    mistakes[chosen].commit(jni, own);
    return result;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *given, char *options, UNUSED void *reserved) {
    vm = given;
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
    JVMTI(AddCapabilities, (&(jvmtiCapabilities){.can_tag_objects = 1,
                                                 .can_generate_object_free_events = 1,
                                                 .can_generate_garbage_collection_events = 1}));
    JVMTI(CreateRawMonitor, "the lock", &lock);
    for (chosen = 0; chosen < sizeof mistakes / sizeof *mistakes; chosen++)
        if (strcmp(mistakes[chosen].name, options) == 0) return JNI_OK;
    return JNI_ERR;
}
