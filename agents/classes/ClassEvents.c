#include <pthread.h>

#include "classes/describe.h"

enum { MAX_SIGHTINGS = 2048 };

// The references are global. Classes are told apart afterwards, since a hidden one has no set name.
typedef struct {
    jvmtiEvent event;
    jclass type;
    jthread thread;
} Sighting;

// Never held across a call into the VM.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Sighting sightings[MAX_SIGHTINGS];
static int sighting_count;

// Of lab/Single.
static EventLog steps;
static EventLog members_when_prepared;
static EventLog status_when_prepared;
static EventLog status_in_initializer;

static void release(JNIEnv *jni, Sighting sighting) {
    JNI(DeleteGlobalRef, sighting.type);
    if (sighting.thread) JNI(DeleteGlobalRef, sighting.thread);
}

static void record(JNIEnv *jni, jvmtiEvent event, jthread thread, jclass type) {
    Sighting sighting = {event, JNI(NewGlobalRef, type), JNI(NewGlobalRef, thread)};
    pthread_mutex_lock(&lock);
    bool fits = sighting_count < MAX_SIGHTINGS;
    if (fits) sightings[sighting_count++] = sighting;
    pthread_mutex_unlock(&lock);
    if (fits) return;
    release(jni, sighting);
    blocked("", "more than %d events", MAX_SIGHTINGS);
}

static int take_sightings(Sighting *taken) {
    pthread_mutex_lock(&lock);
    int count = sighting_count;
    memcpy(taken, sightings, (size_t)count * sizeof *taken);
    sighting_count = 0;
    pthread_mutex_unlock(&lock);
    return count;
}

static bool is_single(jclass type) {
    return strcmp(class_name(type).s, "lab/Single") == 0;
}

static void log_status(EventLog *log, jclass type) {
    jint status = 0;
    jvmtiError error = JVMTI(GetClassStatus, type, &status);
    log_add(log, "%s", error ? error_name(error).s : status_names(status).s);
}

static void log_members(jclass type) {
    jint counts[3] = {0};
    jfieldID *fields = NULL;
    jmethodID *methods = NULL;
    jclass *interfaces = NULL;
    jvmtiError error = JVMTI(GetClassFields, type, &counts[0], &fields);
    if (!error) error = JVMTI(GetClassMethods, type, &counts[1], &methods);
    if (!error) error = JVMTI(GetImplementedInterfaces, type, &counts[2], &interfaces);
    Text found = text("%d fields, %d methods, %d interface", counts[0], counts[1], counts[2]);
    log_add(&members_when_prepared, "%s", error ? error_name(error).s : found.s);
    deallocate((void *)fields);
    deallocate((void *)methods);
    deallocate((void *)interfaces);
}

static void JNICALL on_class_load(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jclass type) {
    record(jni, JVMTI_EVENT_CLASS_LOAD, thread, type);
    if (is_single(type)) log_add(&steps, "load");
}

static void JNICALL on_class_prepare(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                     jclass type) {
    record(jni, JVMTI_EVENT_CLASS_PREPARE, thread, type);
    if (!is_single(type)) return;
    log_add(&steps, "prepare");
    log_status(&status_when_prepared, type);
    log_members(type);
}

NATIVE(void, ClassEvents_initializing, jclass type) {
    if (!is_single(type)) return;
    log_add(&steps, "initializer");
    log_status(&status_in_initializer, type);
}

NATIVE(void, ClassEvents_listen, jboolean on, jthread thread) {
    jvmtiEventMode mode = on ? JVMTI_ENABLE : JVMTI_DISABLE;
    REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_LOAD, thread));
    REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_PREPARE, thread));
    if (on) return;
    static Sighting stale[MAX_SIGHTINGS];
    for (int count = take_sightings(stale); count > 0; count--)
        release(jni, stale[count - 1]);
}

static bool is_among(JNIEnv *jni, jclass type, jobjectArray classes) {
    bool found = false;
    for (jint i = JNI(GetArrayLength, classes); i-- > 0 && !found;) {
        jclass candidate = JNI(GetObjectArrayElement, classes, i);
        found = no_exception(jni) && JNI(IsSameObject, type, candidate);
        JNI(DeleteLocalRef, candidate);
    }
    return found;
}

static Text role_of(jclass type) {
    Text name = class_name(type);
    if (name.s[0] == '[') return name;
    return text("%s", strncmp(name.s, "lab/", strlen("lab/")) == 0 ? name.s : "the lambda's");
}

NATIVE(void, ClassEvents_report, jobjectArray classes) {
    static Sighting taken[MAX_SIGHTINGS];
    EventLog loads = {0};
    EventLog prepares = {0};
    for (int i = 0, count = take_sightings(taken); i < count; i++) {
        if (is_among(jni, taken[i].type, classes))
            log_add(taken[i].event == JVMTI_EVENT_CLASS_LOAD ? &loads : &prepares, "%s on %s",
                    role_of(taken[i].type).s, thread_name(jni, taken[i].thread).s);
        release(jni, taken[i]);
    }
    OBSERVE("ClassLoad", "%s", log_take(&loads).s);
    OBSERVE("ClassPrepare", "%s", log_take(&prepares).s);
}

NATIVE(void, ClassEvents_reportDetails) {
    OBSERVE("ClassPrepare/order", "%s", log_take(&steps).s);
    OBSERVE("ClassPrepare/members", "%s", log_take(&members_when_prepared).s);
    OBSERVE("ClassPrepare/status", "%s", log_take(&status_when_prepared).s);
    OBSERVE("initializer/GetClassStatus", "%s", log_take(&status_in_initializer).s);
}

ON_LOAD {
    ON_EVENT(ClassLoad, on_class_load);
    ON_EVENT(ClassPrepare, on_class_prepare);
}
