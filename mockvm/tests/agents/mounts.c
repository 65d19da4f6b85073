// Finds the extensions for virtual threads by their ids, and prints what they tell.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

static jvmtiExtensionFunction get_virtual_thread, get_carrier_thread;

static void tell(const char *event, jvmtiEnv *jvmti, JNIEnv *jni, jthread thread) {
    jthread carrier = NULL, passenger = NULL, unused;
    get_carrier_thread(jvmti, thread, &carrier);
    get_virtual_thread(jvmti, carrier, &passenger);
    int agree = carrier && (*jni)->IsSameObject(jni, passenger, thread);
    int refuse = get_carrier_thread(jvmti, carrier, &unused) == JVMTI_ERROR_INVALID_THREAD &&
                 get_virtual_thread(jvmti, thread, &unused) == JVMTI_ERROR_INVALID_THREAD &&
                 get_carrier_thread(jvmti, thread, NULL) == JVMTI_ERROR_NULL_POINTER;
    printf("%s%s%s\n", event, agree ? "" : ", with another passenger",
           refuse ? "" : ", too lenient");
}

static void JNICALL on_mount(jvmtiEnv *jvmti, ...) {
    va_list arguments;
    va_start(arguments, jvmti);
    JNIEnv *jni = va_arg(arguments, JNIEnv *);
    tell("mount", jvmti, jni, va_arg(arguments, jthread));
    va_end(arguments);
}

static void JNICALL on_unmount(jvmtiEnv *jvmti, ...) {
    va_list arguments;
    va_start(arguments, jvmti);
    JNIEnv *jni = va_arg(arguments, JNIEnv *);
    tell("unmount", jvmti, jni, va_arg(arguments, jthread));
    va_end(arguments);
}

static void release_parts(jvmtiEnv *jvmti, char *id, char *text, jint count,
                          jvmtiParamInfo *params) {
    for (jint i = 0; i < count; i++)
        (*jvmti)->Deallocate(jvmti, (void *)params[i].name);
    (*jvmti)->Deallocate(jvmti, (void *)params);
    (*jvmti)->Deallocate(jvmti, (void *)text);
    (*jvmti)->Deallocate(jvmti, (void *)id);
}

static void find_functions(jvmtiEnv *jvmti) {
    jint count = 0;
    jvmtiExtensionFunctionInfo *all = NULL;
    (*jvmti)->GetExtensionFunctions(jvmti, &count, &all);
    for (jvmtiExtensionFunctionInfo *info = all; count-- > 0; info++) {
        if (strstr(info->id, ".GetVirtualThread")) get_virtual_thread = info->func;
        if (strstr(info->id, ".GetCarrierThread")) get_carrier_thread = info->func;
        release_parts(jvmti, info->id, info->short_description, info->param_count, info->params);
        (*jvmti)->Deallocate(jvmti, (void *)info->errors);
    }
    (*jvmti)->Deallocate(jvmti, (void *)all);
}

static void listen_to_events(jvmtiEnv *jvmti) {
    jint count = 0;
    jvmtiExtensionEventInfo *all = NULL;
    (*jvmti)->GetExtensionEvents(jvmti, &count, &all);
    for (jvmtiExtensionEventInfo *info = all; count-- > 0; info++) {
        jint index = info->extension_event_index;
        if (strstr(info->id, ".VirtualThreadMount")) {
            (*jvmti)->SetExtensionEventCallback(jvmti, index, on_mount);
        } else if (strstr(info->id, ".VirtualThreadUnmount")) {
            (*jvmti)->SetExtensionEventCallback(jvmti, index, on_unmount);
        }
        release_parts(jvmti, info->id, info->short_description, info->param_count, info->params);
    }
    (*jvmti)->Deallocate(jvmti, (void *)all);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options;
    (void)reserved;
    jvmtiEnv *jvmti;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_21) != JNI_OK) return JNI_ERR;
    find_functions(jvmti);
    listen_to_events(jvmti);
    if (!get_virtual_thread || !get_carrier_thread) return JNI_ERR;
    static const jvmtiCapabilities wanted = {.can_support_virtual_threads = 1};
    return (*jvmti)->AddCapabilities(jvmti, &wanted);
}
