#include "asking.h"

#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "jni_functions.h"

JavaVM *real_vm;
struct JNINativeInterface_ vm_jni;
jvmtiEnv *own_jvmti;
int vm_release;

bool validator_owns(const void *env) {
    return env && env == own_jvmti;
}

void forget_answer(void *memory) {
    if (memory) (*own_jvmti)->Deallocate(own_jvmti, memory);
}

JNIEnv *attached_jni(void) {
    JNIEnv *jni = NULL;
    return (*real_vm)->GetEnv(real_vm, (void **)&jni, JNI_VERSION_1_2) == JNI_OK ? jni : NULL;
}

bool exception_is_pending(AgentCall *call) {
    Activation *activation = call->activation;
    if (activation && !activation->may_have_exception) return false;
    bool is_pending = vm_jni.ExceptionCheck(call->jni);
    if (activation) activation->may_have_exception = is_pending;
    return is_pending;
}

bool can_ask(AgentCall *call) {
    Activation *activation = call->activation;
    if (!own_jvmti || !jni_is_watched() || call->caller->critical_count) return false;
    if (activation && (activation->restriction || activation->is_unloading)) return false;
    if (!call->jni) call->jni = attached_jni();
    if (activation) activation->jni = call->jni;
    return call->jni && !exception_is_pending(call);
}

Title class_title(jclass class) {
    Title title = {"an unknown class"};
    char *signature = NULL;
    if (!ASK(GetClassSignature, class, &signature, NULL)) return title;
    int is_named = *signature == 'L';
    (void)snprintf(title.text, sizeof title.text, "%.*s", (int)strlen(signature) - 2 * is_named,
                   signature + is_named);
    for (char *slash = title.text; (slash = strchr(slash, '/'));)
        *slash = '.';
    forget_answer(signature);
    return title;
}

Title class_title_of(const AgentCall *call, jobject object) {
    jclass class = vm_jni.GetObjectClass(call->jni, object);
    Title title = class_title(class);
    vm_jni.DeleteLocalRef(call->jni, class);
    return title;
}

static void ask_about_java_method(const AgentCall *call, CallSite *site) {
    jmethodID method;
    jlocation location;
    jclass class;
    char *name;
    if (!ASK(GetFrameLocation, NULL, 0, &method, &location) ||
        !ASK(GetMethodDeclaringClass, method, &class))
        return;
    if (ASK(GetMethodName, method, &name, NULL, NULL)) {
        (void)snprintf(site->java_method, TITLE_SIZE, "%.100s.%.50s", class_title(class).text,
                       name);
        forget_answer(name);
    }
    vm_jni.DeleteLocalRef(call->jni, class);
}

void ask_about_thread(AgentCall *call, CallSite *site) {
    jvmtiThreadInfo info = {0};
    // A raw monitor's functions never stop at a safepoint, and native code may count on that.
    bool must_not_stop = call->is_jvmti && strstr(call->function, "RawMonitor");
    if (must_not_stop || !can_ask(call) || !ASK(GetThreadInfo, NULL, &info)) {
        char name[TITLE_SIZE] = "";
        prctl(PR_GET_NAME, name);
        (void)snprintf(site->thread, TITLE_SIZE, "system thread \"%.16s\"", name);
        return;
    }
    (void)snprintf(site->thread, TITLE_SIZE, "thread \"%.140s\"", info.name ? info.name : "");
    forget_answer(info.name);
    vm_jni.DeleteLocalRef(call->jni, info.thread_group);
    vm_jni.DeleteLocalRef(call->jni, info.context_class_loader);
    ask_about_java_method(call, site);
}
