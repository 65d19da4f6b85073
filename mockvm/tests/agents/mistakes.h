// The scaffolding of the agents that make the validator's mistakes, or nearly do.
//
// The agent's option names a MISTAKE, which then runs with `wrong` set. The option "nearly" runs
// all of them without it. Each runs twice, from programs/misuse/Mistakes.java.
#pragma once

#include <jvmti.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define UNUSED __attribute__((unused))
// The statement after each call keeps it from being a tail call, which would leave no frame.
static volatile int calls;
#define JVMTI(function, ...) ((*jvmti)->function(jvmti, __VA_ARGS__), calls++)
#define JVMTI_ALONE(function) ((*jvmti)->function(jvmti), calls++)
#define JNI(...) CALL(__VA_ARGS__)
#define CALL(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define DO(...) (JNI(__VA_ARGS__), calls++)
// Often enough to count as a leak.
#define MANY_TIMES for (int round = 0; round < 50; round++)

typedef void Mistake(JNIEnv *jni, jclass own, bool wrong);

static struct {
    const char *name;
    Mistake *commit;
} mistakes[64];
static int mistake_count;

#define MISTAKE(title)                                             \
    static Mistake title;                                          \
    __attribute__((constructor)) static void enter_##title(void) { \
        mistakes[mistake_count].name = #title;                     \
        mistakes[mistake_count++].commit = title;                  \
    }                                                              \
    static void title(JNIEnv *jni UNUSED, jclass own UNUSED, bool wrong)

static JavaVM *vm;
static jvmtiEnv *jvmti;
static jvmtiEventCallbacks callbacks;
static char *chosen;
// What the native method returns, and whether this is its second run.
static jobject result;
static bool is_again;

UNUSED static void listen_to(jvmtiEvent event, jvmtiEventMode mode) {
    JVMTI(SetEventCallbacks, &callbacks, sizeof callbacks);
    JVMTI(SetEventNotificationMode, mode, event, NULL);
}

UNUSED static void on_native_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, body, argument) == 0) pthread_join(thread, NULL);
}

static void *run_attached(void *body) {
    JNIEnv *jni;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "helper", NULL};
    (*vm)->AttachCurrentThread(vm, (void **)&jni, &arguments);
    ((void (*)(JNIEnv *))body)(jni);
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

UNUSED static void on_attached_thread(void (*body)(JNIEnv *)) {
    on_native_thread(run_attached, (void *)body);
}

// NOLINTBEGIN(misc-definitions-in-headers): each agent is one file that includes this once.
JNIEXPORT jobject JNICALL Java_Mistakes_commit(JNIEnv *jni, jclass own) {
    bool is_all = strcmp(chosen, "nearly") == 0;
    for (int i = 0; i < mistake_count; i++) {
        result = NULL;
        if (is_all || strcmp(mistakes[i].name, chosen) == 0) mistakes[i].commit(jni, own, !is_all);
        if (result && !is_all) break;
    }
    is_again = true;
    return result;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *given, char *options, UNUSED void *reserved) {
    vm = given;
    chosen = strdup(options);
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
    jvmtiCapabilities wanted = {.can_tag_objects = 1,
                                .can_generate_object_free_events = 1,
                                .can_generate_garbage_collection_events = 1};
    return (*jvmti)->AddCapabilities(jvmti, &wanted) == JVMTI_ERROR_NONE ? JNI_OK : JNI_ERR;
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *given, char *options, void *reserved) {
    return Agent_OnLoad(given, options, reserved);
}
// NOLINTEND(misc-definitions-in-headers)
