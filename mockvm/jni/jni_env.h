// The JNI function table, and the ways between the VM and native code.
#pragma once

#include "jni/references.h"

// Plugs this layer into the runtime. `vm` is what GetJavaVM and JNI_OnLoad give.
void jni_install(JavaVM *vm);

// The current task's. A virtual thread has its carrier's, unless it is bound.
JNIEnv *jni_env(void);

// What GetVersion gives, and whether the VM serves an agent or a library that asks for a version.
jint jni_version(void);
bool jni_version_is_supported(jint version);

// The table that every JNIEnv points to, which an agent may rewrite. It has every slot of JNI 24,
// whatever the headers have.
#define JNI_SLOT_COUNT 236
extern void *jni_table[JNI_SLOT_COUNT];

// Around any call of foreign code with the VM entered: it pins the thread, and afterwards halts it
// at a checkpoint. `self` may be NULL.
void begin_native(Thread *self);
void end_native(Thread *self);

// Set if native code is being checked.
typedef struct {
    void *(*wrap_entry)(const char *name, void *entry);
    void (*locate_error)(const char *function); // a JNI error is reported, and the VM ends next
} NativeWatch;

extern NativeWatch native_watch;

// What to call for a library's entry point, such as JNI_OnLoad. NULL for NULL.
void *watched_entry(const char *name, void *entry);

// Adds a dlopen handle to those in which native methods are looked up: an agent's.
void add_native_library(void *handle);

// Of char *: the prefixes that are tried, in this order, when a native method's own name fails.
extern Vector native_method_prefixes;
