// An agent that makes a million calls, in one of the ways that Busy.java offers.
#include <jvmti.h>

static jvmtiEnv *jvmti;
static jrawMonitorID lock;

// Five calls, as a tracing agent makes them for an event.
static void describe(JNIEnv *jni, jmethodID method) {
    char *name = NULL;
    jclass class = NULL;
    (*jvmti)->GetMethodName(jvmti, method, &name, NULL, NULL);
    (*jvmti)->GetMethodDeclaringClass(jvmti, method, &class);
    (*jvmti)->GetObjectHashCode(jvmti, class, &(jint){0});
    (*jni)->DeleteLocalRef(jni, class);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
}

static void JNICALL on_entry(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method) {
    (void)env, (void)thread;
    describe(jni, method);
}

JNIEXPORT void JNICALL Java_Busy_trace(JNIEnv *jni, jclass busy, jthread thread) {
    (void)jni, (void)busy;
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_METHOD_ENTRY, thread);
}

JNIEXPORT void JNICALL Java_Busy_ask(JNIEnv *jni, jclass busy, jint calls) {
    jmethodID method = (*jni)->GetStaticMethodID(jni, busy, "work", "()V");
    for (jint made = 0; made < calls; made += 5)
        describe(jni, method);
}

JNIEXPORT void JNICALL Java_Busy_lock(JNIEnv *jni, jclass busy, jint calls) {
    (void)jni, (void)busy;
    for (jint made = 0; made < calls; made += 2) {
        (*jvmti)->RawMonitorEnter(jvmti, lock);
        (*jvmti)->RawMonitorExit(jvmti, lock);
    }
}

JNIEXPORT void JNICALL Java_Busy_useJni(JNIEnv *jni, jclass busy, jint calls) {
    jmethodID method = (*jni)->GetStaticMethodID(jni, busy, "work", "()V");
    jfieldID field = (*jni)->GetStaticFieldID(jni, busy, "rounds", "I");
    for (jint made = 0; made < calls; made += 7) {
        jstring text = (*jni)->NewStringUTF(jni, "some text");
        (*jni)->ReleaseStringUTFChars(jni, text, (*jni)->GetStringUTFChars(jni, text, NULL));
        (*jni)->DeleteLocalRef(jni, text);
        (*jni)->CallStaticVoidMethod(jni, busy, method);
        if (!(*jni)->ExceptionCheck(jni)) (*jni)->GetStaticIntField(jni, busy, field);
    }
}

JNIEXPORT jint JNICALL Java_Busy_hash(JNIEnv *jni, jclass busy, jobject object) {
    (void)jni, (void)busy;
    jint hash = 0;
    (*jvmti)->GetObjectHashCode(jvmti, object, &hash);
    return hash;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    jvmtiEventCallbacks callbacks = {.MethodEntry = on_entry};
    // The capability slows every program, so only the way that needs it has it.
    jvmtiCapabilities wanted = {.can_generate_method_entry_events = options && *options == 'e'};
    return (*jvmti)->AddCapabilities(jvmti, &wanted) ||
           (*jvmti)->CreateRawMonitor(jvmti, "busy", &lock) ||
           (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
}
