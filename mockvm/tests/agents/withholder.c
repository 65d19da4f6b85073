// Makes the VM seem to lack the capability that the option names, for the agents loaded after it.
// With "forget:" before the name, the VM seems to grant the capability and does not.
// It works by replacing two entries of the function table that all environments share.
#define _DEFAULT_SOURCE
#include <jvmti.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FORGET "forget:"

static struct jvmtiInterface_1_ original;
static jvmtiCapabilities withheld;
static bool seems_to_grant;

// Returns whether the set had the capability.
static bool remove_withheld(jvmtiCapabilities *set) {
    bool had = false;
    for (size_t i = 0; i < sizeof *set; i++) {
        unsigned char common = ((unsigned char *)set)[i] & ((unsigned char *)&withheld)[i];
        ((unsigned char *)set)[i] ^= common;
        had = had || common;
    }
    return had;
}

static jvmtiError JNICALL get_potential(jvmtiEnv *env, jvmtiCapabilities *potential) {
    jvmtiError error = original.GetPotentialCapabilities(env, potential);
    if (!error && !seems_to_grant) remove_withheld(potential);
    return error;
}

static jvmtiError JNICALL add(jvmtiEnv *env, const jvmtiCapabilities *wanted) {
    if (!wanted) return original.AddCapabilities(env, NULL);
    jvmtiCapabilities rest = *wanted;
    if (remove_withheld(&rest) && !seems_to_grant) return JVMTI_ERROR_NOT_AVAILABLE;
    return original.AddCapabilities(env, &rest);
}

static bool make_writable(struct jvmtiInterface_1_ *table) {
    size_t into_page = (uintptr_t)table % (uintptr_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE) ==
           0;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    jvmtiEnv *jvmti = NULL;
    if (!options || (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    seems_to_grant = strncmp(options, FORGET, strlen(FORGET)) == 0;
    const char *name = options + (seems_to_grant ? strlen(FORGET) : 0);
#define CAPABILITY(capability) withheld.capability = strcmp(name, #capability) == 0;
#include "model/capabilities.def"

    struct jvmtiInterface_1_ *table = (struct jvmtiInterface_1_ *)*jvmti;
    if (!make_writable(table)) return JNI_ERR;
    original = *table;
    table->GetPotentialCapabilities = get_potential;
    table->AddCapabilities = add;
    return JNI_OK;
}
