// Says where its Agent_OnAttach runs, and holds a native method of SelfAttach. A number as its
// options is what Agent_OnAttach returns; with "throw", it leaves an exception pending.
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static jint visits;

static void describe_thread(jvmtiEnv *jvmti, const char *options) {
    jvmtiThreadInfo thread;
    jvmtiThreadGroupInfo group;
    jint frames;
    if ((*jvmti)->GetThreadInfo(jvmti, NULL, &thread) ||
        (*jvmti)->GetThreadGroupInfo(jvmti, thread.thread_group, &group) ||
        (*jvmti)->GetFrameCount(jvmti, NULL, &frames))
        abort();
    printf("Agent_OnAttach '%s': %s %s in %s, %d frames\n", options ? options : "(null)",
           thread.is_daemon ? "daemon" : "user thread", thread.name, group.name, (int)frames);
    fflush(stdout);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)thread.name);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)group.name);
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    jvmtiEnv *jvmti;
    JNIEnv *jni;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_10) != JNI_OK)
        abort();
    // A caller that did not wait would print first.
    usleep(20 * 1000);
    describe_thread(jvmti, options);
    visits++;
    if (!options) return JNI_OK;
    if (strcmp(options, "throw") == 0)
        (*jni)->ThrowNew(jni, (*jni)->FindClass(jni, "java/lang/Error"), "left pending");
    return (jint)strtol(options, NULL, 10);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm) {
    (void)vm;
    puts("Agent_OnUnload");
    fflush(stdout);
}

JNIEXPORT jint JNICALL Java_SelfAttach_visits(JNIEnv *jni, jclass class) {
    (void)jni, (void)class;
    return visits;
}
