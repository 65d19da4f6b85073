// Does what the first version of an agent often does, and prints the answers. With the option
// "gaps" it asks for what only a JDK has, and with "idle" it sets hooks that never find anything.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

static jvmtiEnv *jvmti;
static int stored;

static void JNICALL on_start(jvmtiEnv *env, JNIEnv *jni) {
    (void)jni;
    printf("storing in the early start phase: %d\n",
           (*env)->SetThreadLocalStorage(env, NULL, &stored));
    void *data = NULL;
    jvmtiError error = (*env)->GetThreadLocalStorage(env, NULL, &data);
    printf("reading it at once: %d, %s\n", error, data == &stored ? "kept" : "lost");
}

static void print_primitive_arrays(void) {
    jint count = 0, arrays = 0;
    jclass *classes = NULL;
    (*jvmti)->GetLoadedClasses(jvmti, &count, &classes);
    for (jint i = 0; i < count; i++) {
        char *signature = NULL;
        (*jvmti)->GetClassSignature(jvmti, classes[i], &signature, NULL);
        arrays += strlen(signature) == 2;
        (*jvmti)->Deallocate(jvmti, (unsigned char *)signature);
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)classes);
    printf("primitive array classes: %d\n", arrays);
}

static void print_found(JNIEnv *jni, const char *what, const void *result) {
    (*jni)->ExceptionClear(jni);
    printf("%s: %s\n", what, result ? "found" : "not found");
}

static void JNICALL on_init(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    void *data = NULL;
    (*env)->GetThreadLocalStorage(env, thread, &data);
    printf("reading it in the live phase: %s\n", data == &stored ? "kept" : "lost");
    print_primitive_arrays();
    print_found(jni, "a descriptor", (*jni)->FindClass(jni, "Ljava/lang/String;"));
    (void)fflush(stdout);
}

static void JNICALL ask_for_gaps(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    (void)env;
    jclass class = (*jni)->GetObjectClass(jni, thread);
    for (int round = 0; round < 2; round++)
        print_found(jni, "a JDK class", (*jni)->FindClass(jni, "java/sql/Date"));
    print_found(jni, "another class", (*jni)->FindClass(jni, "my/Absent"));
    print_found(jni, "a method", (*jni)->GetMethodID(jni, class, "exit", "()V"));
    print_found(jni, "a field", (*jni)->GetFieldID(jni, class, "eetop", "J"));
    JNINativeMethod hook = {"setNativeName", "(Ljava/lang/String;)V", (void *)print_found};
    print_found(jni, "a native method",
                (*jni)->RegisterNatives(jni, class, &hook, 1) ? NULL : class);
    (void)fflush(stdout);
}

static void JNICALL ignore_class(jvmtiEnv *env, JNIEnv *jni, jclass redefined, jobject loader,
                                 const char *name, jobject domain, jint length,
                                 const unsigned char *bytes, jint *new_length,
                                 unsigned char **new_bytes) {
    (void)env, (void)jni, (void)redefined, (void)loader, (void)name, (void)domain, (void)length;
    (void)bytes, (void)new_length, (void)new_bytes;
}

static void JNICALL ignore_binding(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                   void *code, void **new_code) {
    (void)env, (void)jni, (void)thread, (void)method, (void)code, (void)new_code;
}

static void JNICALL ignore_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                      jlocation location) {
    (void)env, (void)jni, (void)thread, (void)method, (void)location;
}

static jint listen(const jvmtiEventCallbacks *callbacks, const jvmtiEvent *events) {
    jvmtiError error = (*jvmti)->SetEventCallbacks(jvmti, callbacks, sizeof *callbacks);
    for (; *events && !error; events++)
        error = (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, *events, NULL);
    return error ? JNI_ERR : JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    jvmtiCapabilities wanted = {.can_generate_early_vmstart = 1,
                                .can_generate_breakpoint_events = 1,
                                .can_generate_native_method_bind_events = 1};
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK ||
        (*jvmti)->AddCapabilities(jvmti, &wanted)) {
        return JNI_ERR;
    }
    if (options && strcmp(options, "gaps") == 0)
        return listen(&(jvmtiEventCallbacks){.VMInit = ask_for_gaps},
                      (jvmtiEvent[]){JVMTI_EVENT_VM_INIT, 0});
    if (options && strcmp(options, "idle") == 0) {
        return listen(&(jvmtiEventCallbacks){.ClassFileLoadHook = ignore_class,
                                             .NativeMethodBind = ignore_binding,
                                             .Breakpoint = ignore_breakpoint},
                      (jvmtiEvent[]){JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                                     JVMTI_EVENT_NATIVE_METHOD_BIND, JVMTI_EVENT_BREAKPOINT, 0});
    }
    printf("options: %s\n", options ? "a string" : "NULL");
    return listen(&(jvmtiEventCallbacks){.VMStart = on_start, .VMInit = on_init},
                  (jvmtiEvent[]){JVMTI_EVENT_VM_START, JVMTI_EVENT_VM_INIT, 0});
}
