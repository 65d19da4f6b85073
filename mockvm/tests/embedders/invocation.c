// Goes through JNI's invocation interface as a program that embeds a VM does.
#include <jni.h>
#include <jvmti.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static JavaVM *vm;
static atomic_bool daemon_attached, worker_attached, worker_done, destroyed;

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: expected %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static jsize count_vms(void) {
    JavaVM *found = NULL;
    jsize count = -1;
    EXPECT(JNI_GetCreatedJavaVMs(&found, 1, &count) == JNI_OK);
    EXPECT(count == 0 || found == vm);
    return count;
}

static void expect_thread(JNIEnv *jni, const char *name, bool daemon) {
    jclass class = (*jni)->FindClass(jni, "java/lang/Thread");
    jmethodID current =
        (*jni)->GetStaticMethodID(jni, class, "currentThread", "()Ljava/lang/Thread;");
    jmethodID get_name = (*jni)->GetMethodID(jni, class, "getName", "()Ljava/lang/String;");
    jmethodID is_daemon = (*jni)->GetMethodID(jni, class, "isDaemon", "()Z");
    jobject thread = (*jni)->CallStaticObjectMethod(jni, class, current);
    EXPECT((*jni)->CallBooleanMethod(jni, thread, is_daemon) == daemon);
    jstring string = (*jni)->CallObjectMethod(jni, thread, get_name);
    const char *text = (*jni)->GetStringUTFChars(jni, string, NULL);
    EXPECT(strcmp(text, name) == 0);
    (*jni)->ReleaseStringUTFChars(jni, string, text);
}

static void *work(void *jvmti_argument) {
    jvmtiEnv *jvmti = jvmti_argument;
    void *jni, *again;
    jthread thread;
    for (int round = 0; round < 2; round++) {
        EXPECT((*vm)->DetachCurrentThread(vm) == JNI_OK);
        EXPECT((*vm)->GetEnv(vm, &jni, JNI_VERSION_21) == JNI_EDETACHED && !jni);
        EXPECT((*jvmti)->GetCurrentThread(jvmti, &thread) == JVMTI_ERROR_UNATTACHED_THREAD);
        JavaVMAttachArgs arguments = {JNI_VERSION_21, "worker", NULL};
        EXPECT((*vm)->AttachCurrentThread(vm, &jni, &arguments) == JNI_OK);
        EXPECT((*vm)->AttachCurrentThreadAsDaemon(vm, &again, NULL) == JNI_OK && again == jni);
        EXPECT((*jvmti)->GetCurrentThread(jvmti, &thread) == JVMTI_ERROR_NONE);
        expect_thread(jni, "worker", false);
    }
    worker_attached = true;
    sleep(1);
    worker_done = true;
    EXPECT((*vm)->DetachCurrentThread(vm) == JNI_OK);
    // No longer the VM's, so it outlives it.
    while (!destroyed)
        usleep(1000);
    EXPECT((*vm)->AttachCurrentThread(vm, &jni, NULL) == JNI_ERR);
    return NULL;
}

static void *linger(void *argument) {
    void *jni;
    JavaVMAttachArgs arguments = {JNI_VERSION_21, "lingerer", NULL};
    EXPECT((*vm)->AttachCurrentThreadAsDaemon(vm, &jni, &arguments) == JNI_OK);
    expect_thread(jni, "lingerer", true);
    daemon_attached = true;
    sleep(3600);
    return argument;
}

static JNIEnv *create_vm(void) {
    JavaVMOption options[] = {{"-Xunknown", NULL}, {"_unknown", NULL}, {"-ea", NULL}};
    JavaVMInitArgs arguments = {JNI_VERSION_1_1, 3, options, JNI_TRUE};
    JavaVM *second;
    void *jni, *unused;
    EXPECT(JNI_GetDefaultJavaVMInitArgs(&arguments) == JNI_EVERSION);
    EXPECT(JNI_CreateJavaVM(&vm, &jni, &arguments) == JNI_EVERSION);
    EXPECT(count_vms() == 0);
    arguments.version = JNI_VERSION_1_8;
    EXPECT(JNI_GetDefaultJavaVMInitArgs(&arguments) == JNI_OK);
    EXPECT(JNI_CreateJavaVM(&vm, &jni, &arguments) == JNI_OK);
    EXPECT(JNI_CreateJavaVM(&second, &unused, &arguments) == JNI_EEXIST);
    EXPECT(count_vms() == 1);
    return jni;
}

int main(void) {
    JNIEnv *jni = create_vm();
    expect_thread(jni, "main", false);
    void *env;
    EXPECT((*vm)->GetEnv(vm, &env, JNI_VERSION_1_2) == JNI_OK && env == jni);
    EXPECT((*vm)->GetEnv(vm, &env, 0x00630000) == JNI_EVERSION);
    EXPECT((*vm)->GetEnv(vm, &env, 0x30630000) == JNI_EVERSION);
    EXPECT((*vm)->GetEnv(vm, &env, JVMTI_VERSION_1_0) == JNI_OK);

    pthread_t worker, lingerer;
    EXPECT(pthread_create(&worker, NULL, work, env) == 0);
    EXPECT(pthread_create(&lingerer, NULL, linger, NULL) == 0);
    pthread_detach(lingerer);
    while (!worker_attached || !daemon_attached)
        usleep(1000);

    EXPECT((*vm)->DestroyJavaVM(vm) == JNI_OK);
    EXPECT(worker_done);
    destroyed = true;
    EXPECT(pthread_join(worker, NULL) == 0);
    EXPECT(count_vms() == 0);
    EXPECT((*vm)->GetEnv(vm, &env, JNI_VERSION_21) == JNI_EDETACHED);
    EXPECT((*vm)->DestroyJavaVM(vm) == JNI_ERR);
    puts("done");
}
