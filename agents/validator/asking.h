// The validator's own questions to the VM. They load no class and run no Java code, so that native
// code sees nothing of them.
#pragma once

#include "caller.h"

// The VM's own JavaVM and JNI functions, and an environment that is the validator's alone.
extern JavaVM *real_vm;
extern struct JNINativeInterface_ vm_jni;
extern jvmtiEnv *own_jvmti;
// The feature release of the VM's JVMTI, or 1 before release 9.
extern int vm_release;

#define ASK(function, ...) ((*own_jvmti)->function(own_jvmti, __VA_ARGS__) == JVMTI_ERROR_NONE)
void forget_answer(void *memory);

// The JNIEnv of the current thread, or NULL if that is not attached.
JNIEnv *attached_jni(void);
bool exception_is_pending(AgentCall *call);
// Whether the validator may call JNI here. If so, `call->jni` is set.
bool can_ask(AgentCall *call);

typedef struct {
    char text[TITLE_SIZE];
} Title;

// The rest need can_ask. A name as Java writes it:
Title class_title(jclass class);
Title class_title_of(const AgentCall *call, jobject object);
void ask_about_thread(AgentCall *call, CallSite *site);
