// Usage: endings WAY STATUS [OPTION]...
// Starts a VM, makes one mistake that -Xcheck:jvmti reports, and ends the process in the given way.
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_OPTIONS = 8, BROKEN = 77 };

static void say_goodbye(void) {
    printf(", and the exit handler ran");
}

static void call_runtime(JNIEnv *jni, const char *name, int status) {
    jclass class = (*jni)->FindClass(jni, "java/lang/Runtime");
    jmethodID get = (*jni)->GetStaticMethodID(jni, class, "getRuntime", "()Ljava/lang/Runtime;");
    jobject runtime = (*jni)->CallStaticObjectMethod(jni, class, get);
    if ((*jni)->ExceptionCheck(jni)) exit(BROKEN);
    (*jni)->CallVoidMethod(jni, runtime, (*jni)->GetMethodID(jni, class, name, "(I)V"), status);
    exit(BROKEN);
}

static void fork_and_wait(int status) {
    pid_t child = fork();
    if (child == 0) exit(status);
    if (child < 0 || waitpid(child, &status, 0) < 0) exit(BROKEN);
    printf(" child %d", WEXITSTATUS(status));
}

int main(int count, char **words) {
    if (count < 3 || count > 3 + MAX_OPTIONS) return BROKEN;
    const char *way = words[1];
    int status = (int)strtol(words[2], NULL, 10);
    JavaVMOption options[MAX_OPTIONS] = {0};
    for (int i = 3; i < count; i++)
        options[i - 3].optionString = words[i];

    // This handler is older than the VM's, so it runs later. It and the buffered text must survive
    // a change of the status.
    atexit(say_goodbye);
    printf("buffered");

    JavaVM *vm;
    JNIEnv *jni;
    jvmtiEnv *jvmti;
    JavaVMInitArgs arguments = {JNI_VERSION_21, count - 3, options, JNI_FALSE};
    if (JNI_CreateJavaVM(&vm, (void **)&jni, &arguments) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK)
        return BROKEN;
    (*jvmti)->SuspendThread(jvmti, NULL); // without can_suspend

    if (strcmp(way, "exit") == 0 || strcmp(way, "halt") == 0) call_runtime(jni, way, status);
    if (strcmp(way, "native-exit") == 0) exit(status);
    if (strcmp(way, "fork") == 0) fork_and_wait(status);
    if (strcmp(way, "abandon") != 0) (*vm)->DestroyJavaVM(vm);
    return status;
}
