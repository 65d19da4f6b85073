// Calls that are wrong where or when they are made, and what is left open.
#include <fenv.h>
#include <signal.h>

#include "mistakes.h"

static bool is_wrong;

MISTAKE(set_property_late) {
    char *value = NULL;
    if (wrong) JVMTI(SetSystemProperty, "java.class.path", "");
    JVMTI(GetSystemProperty, "java.class.path", &value);
    JVMTI(Deallocate, (unsigned char *)value);
}

MISTAKE(ask_unable) {
    jint count;
    jobject *monitors = NULL;
    if (wrong) JVMTI(GetOwnedMonitorInfo, NULL, &count, &monitors);
    JVMTI(GetTag, own, &(jlong){0});
}

MISTAKE(listen_unable) {
    JVMTI(SetEventNotificationMode, JVMTI_ENABLE,
          wrong ? JVMTI_EVENT_SINGLE_STEP : JVMTI_EVENT_DATA_DUMP_REQUEST, NULL);
}

static void JNICALL ask_in_collection(UNUSED jvmtiEnv *env) {
    if (is_wrong) JVMTI(GetVersionNumber, &(jint){0});
    JVMTI(GetTime, &(jlong){0});
}

MISTAKE(call_in_collection) {
    is_wrong = wrong;
    callbacks.GarbageCollectionFinish = ask_in_collection;
    listen_to(JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, JVMTI_ENABLE);
    JVMTI_ALONE(ForceGarbageCollection);
}

static jint JNICALL ask_in_walk(UNUSED jlong class_tag, UNUSED jlong size, UNUSED jlong *tag,
                                UNUSED jint length, void *jni_of_walker) {
    JNIEnv *jni = jni_of_walker;
    if (is_wrong) DO(GetVersion);
    JVMTI(GetEnvironmentLocalStorage, &(void *){0});
    return JVMTI_VISIT_ABORT;
}

MISTAKE(jni_in_walk) {
    is_wrong = wrong;
    JVMTI(IterateThroughHeap, 0, NULL,
          &(jvmtiHeapCallbacks){.heap_iteration_callback = ask_in_walk}, (void *)jni);
}

MISTAKE(call_in_critical) {
    jintArray array = JNI(NewIntArray, 2);
    jstring text = JNI(NewStringUTF, "text");
    void *elements = JNI(GetPrimitiveArrayCritical, array, NULL);
    const jchar *characters = JNI(GetStringCritical, text, NULL);
    DO(ReleaseStringCritical, text, characters);
    if (wrong) DO(GetArrayLength, array);
    DO(ReleasePrimitiveArrayCritical, array, elements, 0);
    DO(GetArrayLength, array);
}

MISTAKE(ignore_exception) {
    jobject local = JNI(NewLocalRef, own);
    DO(FindClass, "Missing");
    DO(DeleteLocalRef, local);
    if (wrong) DO(GetSuperclass, own);
    DO(ExceptionClear);
}

MISTAKE(skip_exception_check) {
    jobject local = JNI(NewLocalRef, own);
    DO(CallStaticIntMethod, own, JNI(GetStaticMethodID, own, "mix", "(JDLjava/lang/Object;)I"),
       (jlong)1, 2.0, own);
    DO(DeleteLocalRef, local);
    if (!wrong) DO(ExceptionCheck);
    DO(GetSuperclass, own);
}

static JNIEnv *kept_jni;

static void use_kept_jni(JNIEnv *own_jni) {
    JNIEnv *jni = is_wrong ? kept_jni : own_jni;
    DO(GetVersion);
}

MISTAKE(share_jni) {
    is_wrong = wrong;
    kept_jni = jni;
    on_attached_thread(use_kept_jni);
}

MISTAKE(use_disposed) {
    jvmtiEnv *second;
    JavaVM *found;
    DO(GetJavaVM, &found);
    (*found)->GetEnv(found, (void **)&second, JVMTI_VERSION_11);
    (*second)->DisposeEnvironment(second);
    jvmtiEnv *used = wrong ? second : jvmti;
    (*used)->GetPhase(used, &(jvmtiPhase){0}), calls++;
}

static void *count_threads(UNUSED void *unused) {
    JNIEnv *jni;
    jint count;
    jthread *threads = NULL;
    if (!is_wrong) (*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&jni, NULL);
    JVMTI(GetAllThreads, &count, &threads);
    if (!is_wrong) JVMTI(Deallocate, (unsigned char *)threads);
    if (!is_wrong) (*vm)->DetachCurrentThread(vm);
    return NULL;
}

MISTAKE(call_unattached) {
    is_wrong = wrong;
    on_native_thread(count_threads, NULL);
}

MISTAKE(pass_standard_utf8) {
    DO(NewStringUTF, wrong ? "\xF0\x9F\x98\x80" : "\xED\xA0\xBD\xED\xB8\x80 \xC0\x80 \xC3\xA9");
}

MISTAKE(pass_latin1) {
    char *value = NULL;
    JVMTI(GetSystemProperty, wrong ? "caf\xE9" : "caf\xC3\xA9", &value);
}

MISTAKE(pass_negative_depth) {
    JVMTI(GetFrameLocation, NULL, wrong ? -1 : 1000, &(jmethodID){0}, &(jlocation){0});
}

MISTAKE(pass_null_object) {
    if (wrong) DO(GetObjectClass, NULL);
    DO(IsInstanceOf, NULL, own);
}

MISTAKE(find_by_descriptor) {
    DO(FindClass, wrong ? "Ljava/lang/String;" : "[Ljava/lang/String;");
    DO(ExceptionClear);
}

MISTAKE(leave_critical_open) {
    if (wrong && !is_again) return;
    jintArray array = JNI(NewIntArray, 2);
    void *elements = JNI(GetPrimitiveArrayCritical, array, NULL);
    if (!wrong) DO(ReleasePrimitiveArrayCritical, array, elements, JNI_ABORT);
    calls++;
}

MISTAKE(leave_frame_open) {
    DO(PushLocalFrame, 1);
    if (!wrong) DO(PopLocalFrame, NULL);
}

MISTAKE(pop_frame_unpushed) {
    if (!wrong) DO(PushLocalFrame, 1);
    DO(PopLocalFrame, NULL);
}

static void detach(UNUSED void *unused) {
    (*vm)->DetachCurrentThread(vm);
}

// Detaching in the destructor of a thread-specific value is late, but in time.
static void *attach_and_end(UNUSED void *unused) {
    JNIEnv *jni;
    pthread_key_t key;
    (*vm)->AttachCurrentThread(vm, (void **)&jni, NULL);
    if (!is_wrong && pthread_key_create(&key, detach) == 0) pthread_setspecific(key, (void *)jni);
    return NULL;
}

MISTAKE(end_attached) {
    is_wrong = wrong;
    on_native_thread(attach_and_end, NULL);
}

static void ignore_signal(UNUSED int number) {
}

MISTAKE(take_signal) {
    struct sigaction before;
    int number = wrong ? SIGFPE : SIGPROF;
    sigaction(number, &(struct sigaction){.sa_handler = ignore_signal}, &before);
    sigaction(number, &before, NULL);
}

MISTAKE(change_rounding) {
    fesetround(FE_UPWARD);
    if (!wrong) fesetround(FE_TONEAREST);
}
