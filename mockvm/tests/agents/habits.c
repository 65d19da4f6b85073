// The native half of Habits.java: what agents that were written for real JVMs take for granted.
#include <jvmti.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

#define UNUSED __attribute__((unused))
#define NATIVE(type, name, ...)                                                     \
    JNIEXPORT type JNICALL Java_Habits_##name(JNIEnv *jni UNUSED,                   \
                                              jclass habits UNUSED, ##__VA_ARGS__); \
    JNIEXPORT type JNICALL Java_Habits_##name(JNIEnv *jni UNUSED,                   \
                                              jclass habits UNUSED, ##__VA_ARGS__)

static JavaVM *java_vm;
static jvmtiEnv *jvmti;
static jrawMonitorID raw_monitor;
static jmethodID victim;
static jint live_events, lifeless_events, prepared_classes;

static void set_event(jvmtiEventMode mode, jvmtiEvent event) {
    (*jvmti)->SetEventNotificationMode(jvmti, mode, event, NULL);
}

NATIVE(void, enterRaw) {
    (*jvmti)->RawMonitorEnter(jvmti, raw_monitor);
}

NATIVE(jint, exitRaw) {
    return (*jvmti)->RawMonitorExit(jvmti, raw_monitor);
}

NATIVE(void, lock, jobject object) {
    (*jni)->MonitorEnter(jni, object);
}

NATIVE(jint, countOwned) {
    jint count = -1;
    jobject *monitors = NULL;
    (*jvmti)->GetOwnedMonitorInfo(jvmti, NULL, &count, &monitors);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)monitors);
    return count;
}

static void throw_in_victim(JNIEnv *jni, jmethodID method) {
    if (method != victim) return;
    victim = NULL;
    (*jni)->ThrowNew(jni, (*jni)->FindClass(jni, "java/lang/IllegalStateException"), "thrown");
}

static void JNICALL throw_at(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread UNUSED,
                             jmethodID method, jlocation location UNUSED) {
    throw_in_victim(jni, method);
}

static void JNICALL throw_on_entry(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread UNUSED,
                                   jmethodID method) {
    throw_in_victim(jni, method);
}

NATIVE(void, throwAtNext, jint event) {
    jvmtiEventCallbacks callbacks = {
        .Breakpoint = throw_at, .SingleStep = throw_at, .MethodEntry = throw_on_entry};
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    victim = (*jni)->GetStaticMethodID(jni, habits, "victim", "()Ljava/lang/String;");
    (*jvmti)->SetBreakpoint(jvmti, victim, 0);
    set_event(JVMTI_ENABLE, (jvmtiEvent)event);
}

// A debugger keeps its record of each thread that has an event in the thread's local storage.
static void JNICALL count_entry(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread,
                                jmethodID method UNUSED) {
    bool lives = thread && (*env)->SetThreadLocalStorage(env, thread, env) == JVMTI_ERROR_NONE;
    ++*(lives ? &live_events : &lifeless_events);
}

static void JNICALL count_class(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass class UNUSED) {
    prepared_classes++;
    count_entry(env, jni, thread, NULL);
}

static jint count_prepared_classes(void) {
    jint loaded = 0, prepared = 0;
    jclass *classes = NULL;
    (*jvmti)->GetLoadedClasses(jvmti, &loaded, &classes);
    for (jint i = 0; i < loaded; i++) {
        jint status = 0;
        (*jvmti)->GetClassStatus(jvmti, classes[i], &status);
        prepared += (status & JVMTI_CLASS_STATUS_PREPARED) != 0;
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)classes);
    return prepared;
}

static void JNICALL begin_counting(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED,
                                   jthread thread UNUSED) {
    prepared_classes = count_prepared_classes();
    set_event(JVMTI_ENABLE, JVMTI_EVENT_CLASS_PREPARE);
    set_event(JVMTI_ENABLE, JVMTI_EVENT_METHOD_ENTRY);
}

NATIVE(jint, countEvents, jboolean on_live_threads) {
    return on_live_threads ? live_events : lifeless_events;
}

NATIVE(jint, countUnannouncedClasses) {
    return count_prepared_classes() - prepared_classes;
}

static void *visit(void *argument UNUSED) {
    void *jni;
    if ((*java_vm)->AttachCurrentThread(java_vm, &jni, NULL) != JNI_OK) return NULL;
    (*java_vm)->DetachCurrentThread(java_vm);
    return java_vm;
}

NATIVE(jboolean, attachAndDetach) {
    pthread_t visitor;
    void *visited = NULL;
    if (pthread_create(&visitor, NULL, visit, NULL) == 0) pthread_join(visitor, &visited);
    return visited != NULL;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved UNUSED) {
    java_vm = vm;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    jvmtiCapabilities wanted = {.can_get_owned_monitor_info = 1,
                                .can_generate_breakpoint_events = 1,
                                .can_generate_single_step_events = 1,
                                .can_generate_method_entry_events = 1};
    if ((*jvmti)->AddCapabilities(jvmti, &wanted) != JVMTI_ERROR_NONE) return JNI_ERR;
    (*jvmti)->CreateRawMonitor(jvmti, "relay", &raw_monitor);
    if (!options || strcmp(options, "count") != 0) return JNI_OK;
    jvmtiEventCallbacks callbacks = {
        .VMInit = begin_counting, .MethodEntry = count_entry, .ClassPrepare = count_class};
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    set_event(JVMTI_ENABLE, JVMTI_EVENT_VM_INIT);
    return JNI_OK;
}
