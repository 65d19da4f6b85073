// A second agent that plants one bug in a VM whose environments share a function table, as
// HotSpot's do. Its option is "MUTANT=FILE", where FILE is made once the bug has struck.
#define _POSIX_C_SOURCE 200809L
#include "ci/mutants/planter.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_ENVIRONMENTS = 256 };

struct jvmtiInterface_1_ truth;

static JavaVM *java_vm;
static const Mutant *planted;
static char *strike_file;
static struct {
    _Atomic(jvmtiEnv *) env;
    _Atomic(Entry) callback;
} listeners[MOST_ENVIRONMENTS];

static _Atomic(Entry) *listener_of(jvmtiEnv *env) {
    for (int i = 0; i < MOST_ENVIRONMENTS; i++) {
        jvmtiEnv *owner = NULL;
        if (atomic_compare_exchange_strong(&listeners[i].env, &owner, env) || owner == env)
            return &listeners[i].callback;
    }
    abort();
}

Entry callback_of(jvmtiEnv *env) {
    return *listener_of(env);
}

static jvmtiError JNICALL set_callbacks(jvmtiEnv *env, const jvmtiEventCallbacks *given,
                                        jint size) {
    if (!given || size < (jint)(planted->offset + sizeof(Entry)))
        return truth.SetEventCallbacks(env, given, size);
    jvmtiEventCallbacks callbacks = {0};
    size = size < (jint)sizeof callbacks ? size : (jint)sizeof callbacks;
    memcpy(&callbacks, given, (size_t)size);
    Entry *entry = (Entry *)((char *)&callbacks + planted->offset);
    *listener_of(env) = *entry;
    if (*entry) *entry = planted->wrapper;
    return truth.SetEventCallbacks(env, &callbacks, size);
}

void note_strike(void) {
    static atomic_flag has_struck = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_struck)) close(creat(strike_file, 0644));
}

int count_one(void) {
    static atomic_int count;
    return ++count;
}

bool is_virtual(jthread thread) {
    JNIEnv *jni = NULL;
    return thread && (*java_vm)->GetEnv(java_vm, (void **)&jni, JNI_VERSION_21) == JNI_OK &&
           (*jni)->IsVirtualThread(jni, thread);
}

void *earlier_id(void *id) {
    static _Atomic(void *) latest, earlier;
    if (!id) return NULL;
    if (id != latest) earlier = atomic_exchange(&latest, id);
    return earlier;
}

bool is_foreign(const char *text) {
    while (text && *text && !(*text & 0x80))
        text++;
    return text && *text;
}

char *copy_of(const char *text) {
    return strdup(text);
}

void misspell(const char *text) {
    ((char *)text)[strlen(text) - 1] ^= 1;
}

void mangle(const char *text) {
    for (char *each = (char *)text; *each; each++)
        if (*each & 0x80) *each = '?';
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    java_vm = vm;
    jvmtiEnv *env = NULL;
    char *file = options ? strchr(options, '=') : NULL;
    if (!file || (*vm)->GetEnv(vm, (void **)&env, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    *file = '\0';
    strike_file = strdup(file + 1);
    for (planted = mutants; planted->name && strcmp(planted->name, options) != 0;)
        planted++;
    struct jvmtiInterface_1_ *table = (struct jvmtiInterface_1_ *)*env;
    size_t into_page = (uintptr_t)table % (uintptr_t)sysconf(_SC_PAGESIZE);
    if (!planted->name ||
        mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE))
        return JNI_ERR;
    truth = *table;
    if (planted->is_event)
        table->SetEventCallbacks = set_callbacks;
    else
        *(Entry *)((char *)table + planted->offset) = planted->wrapper;
    return truth.DisposeEnvironment(env) == JVMTI_ERROR_NONE ? JNI_OK : JNI_ERR;
}
