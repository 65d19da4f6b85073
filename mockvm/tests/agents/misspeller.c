// Damages what the agents loaded after it get in a retransformation. The option lists texts, with
// commas, and where a pool has one it gets another last letter. An attribute of that name is then
// an unknown one.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

static char texts[1024];

static void JNICALL misspell(jvmtiEnv *env, JNIEnv *jni, jclass redefined, jobject loader,
                             const char *name, jobject domain, jint length,
                             const unsigned char *bytes, jint *new_length,
                             unsigned char **new_bytes) {
    (void)jni, (void)loader, (void)name, (void)domain;
    if (!redefined || (*env)->Allocate(env, length, new_bytes)) return;
    memcpy(*new_bytes, bytes, (size_t)length);
    *new_length = length;
    for (const char *text = texts; *text; text += strspn(text, ",")) {
        // A CONSTANT_Utf8 entry: its tag, its length and its text.
        size_t size = strcspn(text, ",");
        unsigned char entry[3 + sizeof texts] = {1, (unsigned char)(size >> 8),
                                                 (unsigned char)size};
        memcpy(entry + 3, text, size);
        unsigned char *found = memmem(*new_bytes, (size_t)length, entry, 3 + size);
        if (found) found[2 + size] ^= 1;
        text += size;
    }
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    jvmtiEnv *env = NULL;
    if ((*vm)->GetEnv(vm, (void **)&env, JVMTI_VERSION_11)) return JNI_ERR;
    (void)snprintf(texts, sizeof texts, "%s", options);
    jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = misspell};
    static const jvmtiCapabilities wanted = {.can_retransform_classes = 1};
    return (*env)->AddCapabilities(env, &wanted) ||
           (*env)->SetEventCallbacks(env, &callbacks, sizeof callbacks) ||
           (*env)->SetEventNotificationMode(env, JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                                            NULL);
}
