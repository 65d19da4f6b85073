// Calls that have good arguments and change nothing, to be made at a good or a bad moment.
#ifndef GENERAL_HARMLESS_CALLS_H
#define GENERAL_HARMLESS_CALLS_H

#include "support/gate.h"

// Each goes through the table of `jvmti`, since `env` may be one that has been disposed.
#define TRY_CALL(function, ...) \
    CHECK_ERROR(ID("%s/" #function, moment), (*jvmti)->function(env, ##__VA_ARGS__))

static inline void free_parameters(jvmtiParamInfo *parameters, jint count) {
    for (jint i = 0; i < count; i++)
        deallocate(parameters[i].name);
    deallocate(parameters);
}

static inline void free_extension_functions(jvmtiExtensionFunctionInfo *functions, jint count) {
    for (jint i = 0; i < count; i++) {
        deallocate(functions[i].id);
        deallocate(functions[i].short_description);
        deallocate(functions[i].errors);
        free_parameters(functions[i].params, functions[i].param_count);
    }
    deallocate(functions);
}

static inline void free_extension_events(jvmtiExtensionEventInfo *events, jint count) {
    for (jint i = 0; i < count; i++) {
        deallocate(events[i].id);
        deallocate(events[i].short_description);
        free_parameters(events[i].params, events[i].param_count);
    }
    deallocate(events);
}

static inline void free_texts(char **texts, jint count) {
    for (jint i = 0; i < count; i++)
        deallocate(texts[i]);
    deallocate(texts);
}

static inline void call_any_phase_functions(jvmtiEnv *env, const char *moment) {
    unsigned char *memory = NULL;
    TRY_CALL(Allocate, 16, &memory);
    if (!TRY_CALL(Deallocate, memory)) deallocate(memory);
    TRY_CALL(GetCapabilities, &(jvmtiCapabilities){0});
    TRY_CALL(GetTimerInfo, &(jvmtiTimerInfo){0});
    TRY_CALL(GetTime, &(jlong){0});
    TRY_CALL(GetAvailableProcessors, &(jint){0});
    TRY_CALL(SetEnvironmentLocalStorage, NULL);
    TRY_CALL(GetEnvironmentLocalStorage, &(void *){NULL});
    TRY_CALL(GetVersionNumber, &(jint){0});
    TRY_CALL(SetVerboseFlag, JVMTI_VERBOSE_OTHER, JNI_FALSE);
    TRY_CALL(GetJLocationFormat, &(jvmtiJlocationFormat){0});
    char *name = NULL;
    if (TRY_CALL(GetErrorName, JVMTI_ERROR_NONE, &name)) deallocate(name);
}

static inline void call_load_or_live_functions(jvmtiEnv *env, const char *moment) {
    TRY_CALL(SetEventCallbacks, NULL, 0);
    TRY_CALL(SetEventNotificationMode, JVMTI_DISABLE, JVMTI_EVENT_VM_DEATH, NULL);
    TRY_CALL(GetPotentialCapabilities, &(jvmtiCapabilities){0});
    TRY_CALL(AddCapabilities, CAPABILITIES(0));
    TRY_CALL(RelinquishCapabilities, CAPABILITIES(0));
    jint count = 0;
    jvmtiExtensionFunctionInfo *functions = NULL;
    if (TRY_CALL(GetExtensionFunctions, &count, &functions))
        free_extension_functions(functions, count);
    jvmtiExtensionEventInfo *events = NULL;
    if (TRY_CALL(GetExtensionEvents, &count, &events)) free_extension_events(events, count);
    char **keys = NULL, *value = NULL;
    if (TRY_CALL(GetSystemProperties, &count, &keys)) free_texts(keys, count);
    if (TRY_CALL(GetSystemProperty, "java.vm.name", &value)) deallocate(value);
}

// Here and below, the local references go with the caller's frame.
static inline void call_start_or_live_functions(jvmtiEnv *env, const char *moment) {
    TRY_CALL(GetCurrentThread, &(jthread){NULL});
    TRY_CALL(GetThreadLocalStorage, NULL, &(void *){NULL});
    jniNativeInterface *table = NULL;
    if (TRY_CALL(GetJNIFunctionTable, &table)) deallocate(table);
}

static inline void call_live_functions(jvmtiEnv *env, const char *moment) {
    jint count = 0;
    jobject *objects = NULL;
    if (TRY_CALL(GetAllThreads, &count, &objects)) deallocate(objects);
    if (TRY_CALL(GetTopThreadGroups, &count, &objects)) deallocate(objects);
    TRY_CALL(GetFrameCount, NULL, &count);
    TRY_CALL(GetThreadState, NULL, &count);
    TRY_CALL(GenerateEvents, JVMTI_EVENT_DYNAMIC_CODE_GENERATED);
}

#endif
