#include "launcher/program.h"

#include <stdio.h>
#include <string.h>

static jobjectArray new_strings(JNIEnv *env, char **texts, int count) {
    jclass string = (*env)->FindClass(env, "java/lang/String");
    jobjectArray array = string ? (*env)->NewObjectArray(env, count, string, NULL) : NULL;
    for (int i = 0; array && i < count; i++) {
        jstring text = (*env)->NewStringUTF(env, texts[i]);
        if (!text) return NULL;
        (*env)->SetObjectArrayElement(env, array, i, text);
        (*env)->DeleteLocalRef(env, text);
    }
    return array;
}

typedef struct {
    jmethodID method;
    bool is_static;
} Main;

// In the order of JLS 12.1.4.
static Main find_main(JNIEnv *env, jclass class) {
    static const char *const descriptors[] = {"([Ljava/lang/String;)V", "()V"};
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++) {
        jmethodID method = (*env)->GetStaticMethodID(env, class, "main", descriptors[i]);
        if (method) return (Main){method, true};
        (*env)->ExceptionClear(env);
        method = (*env)->GetMethodID(env, class, "main", descriptors[i]);
        if (method) return (Main){method, false};
        (*env)->ExceptionClear(env);
    }
    return (Main){0};
}

// A method with no parameter ignores the array.
static void call_main(JNIEnv *env, jclass class, Main entry, jobjectArray arguments) {
    if (entry.is_static) {
        (*env)->CallStaticVoidMethod(env, class, entry.method, arguments);
        return;
    }
    jmethodID constructor = (*env)->GetMethodID(env, class, "<init>", "()V");
    jobject instance = constructor ? (*env)->NewObject(env, class, constructor) : NULL;
    if (instance) (*env)->CallVoidMethod(env, instance, entry.method, arguments);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) > strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static const char *advice_for(const char *name) {
    if (ends_with(name, ".java")) return "; compile it with javac first";
    return ends_with(name, ".jar") ? "; put -jar before it" : "";
}

static jclass find_class(JNIEnv *env, const char *name) {
    char path[strlen(name) + 1];
    memcpy(path, name, sizeof path);
    for (char *dot = path; (dot = strchr(dot, '.'));)
        *dot = '/';
    return (*env)->FindClass(env, path);
}

bool run_class(JNIEnv *env, const char *name, char **arguments, int count) {
    jclass class = find_class(env, name);
    if (!class) {
        fprintf(stderr, "mockvm: cannot load the main class %s%s\n", name, advice_for(name));
        return false;
    }
    Main entry = find_main(env, class);
    if (!entry.method) {
        fprintf(stderr, "mockvm: %s has no void main(String[]) or void main()\n", name);
        return false;
    }
    jobjectArray strings = new_strings(env, arguments, count);
    if (strings) call_main(env, class, entry, strings);
    return !(*env)->ExceptionCheck(env);
}

bool run_jar(JNIEnv *env, const char *file, char **arguments, int count) {
    jclass manifest = (*env)->FindClass(env, "jdk/internal/loader/Manifest");
    jmethodID read =
        manifest ? (*env)->GetStaticMethodID(env, manifest, "mainClass", "()Ljava/lang/String;")
                 : NULL;
    jstring found = read ? (*env)->CallStaticObjectMethod(env, manifest, read) : NULL;
    if ((*env)->ExceptionCheck(env) || !found) {
        fprintf(stderr, "mockvm: %s has no manifest with a Main-Class\n", file);
        return false;
    }
    char name[(*env)->GetStringUTFLength(env, found) + 1];
    (*env)->GetStringUTFRegion(env, found, 0, (*env)->GetStringLength(env, found), name);
    return run_class(env, name, arguments, count);
}
