// The validator as an agent, for any VM. It goes before the agents that it checks.
//
// The VM loads those as it always does, so that it finds their native methods, and so that every
// way of naming or attaching an agent works. The validator only redirects the VM's calls of dlsym.
// When the VM looks up an entry point such as Agent_OnLoad, it gets a wrapper, which hands the
// agent a JavaVM of the validator's.
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../caller.h"
#include "c_library.h"
#include "imports.h"
#include "journal.h"
#include "vm_files.h"

enum { MOST_NAMES = 64 };

static const char *folder, *names[MOST_NAMES];
static int name_count;
static bool is_quiet, has_started;

// The end comes when the VM has unloaded the validator and every judged agent that can be unloaded.
static atomic_int awaited_unloads = 1;
static atomic_bool is_vm_ending;

static void finish(void) {
    validator_finish();
    journal_end();
}

static void after_unload(void) {
    if (--awaited_unloads == 0 && is_vm_ending) finish();
}

// A VM does not unload an agent that has failed to attach, and none if native code calls exit. What
// the agents would have given back in Agent_OnUnload is then still held, and is no leftover.
static void at_exit(void) {
    if (!is_vm_ending) validator_host.reports_all_leftovers = false;
    if (!is_vm_ending || awaited_unloads > 0) finish();
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// A library is named by its file, or as -agentlib names it.
static bool is_named(const char *path) {
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    for (int i = 0; i < name_count; i++) {
        bool is_short_name = starts_with(file, "lib") && starts_with(file + 3, names[i]) &&
                             strcmp(file + 3 + strlen(names[i]), ".so") == 0;
        if (is_short_name || strcmp(file, names[i]) == 0) return true;
    }
    return false;
}

static void judge(void *handle, const void *address, const char *path) {
    if (!validator_judge(address)) return;
    journal_library(path);
    watch_c_library(path);
    awaited_unloads += dlsym(handle, "Agent_OnUnload") != NULL;
}

static void *intercept(void *handle, const char *name, void *address) {
    bool starts_agent = starts_with(name, "Agent_OnLoad") || starts_with(name, "Agent_OnAttach") ||
                        strcmp(name, "JVM_OnLoad") == 0;
    bool is_unload = starts_with(name, "Agent_OnUnload");
    bool is_entry = starts_agent || is_unload || strcmp(name, "JNI_OnLoad") == 0;
    if (!is_entry && !(name_count && starts_with(name, "Java_"))) return address;
    const char *path = library_path(address);
    if (!path || path == library_path(&folder)) return address;
    if (name_count ? is_named(path) : starts_agent) judge(handle, address, path);
    if (!is_entry || !validator_judges(address)) return address;
    return validator_wrap_entry(name, address, is_unload ? after_unload : NULL);
}

static void *look_up(void *handle, const char *name) {
    void *address = dlsym(handle, name);
    if (!address) return NULL;
    address = intercept(handle, name, address);
    // The VM may take an error of the validator's own lookups for its own.
    dlerror();
    return address;
}

static bool take_option(char *option) {
    if (starts_with(option, "library=") && name_count < MOST_NAMES) {
        names[name_count++] = option + strlen("library=");
    } else if (strcmp(option, "leaks=all") == 0) {
        validator_host.reports_all_leftovers = true;
    } else if (strcmp(option, "quiet") == 0) {
        is_quiet = true;
    } else {
        (void)fprintf(
            stderr,
            "jvmti-gate validator: unknown option '%s'; there are library=NAME, leaks=all, "
            "quiet and out=FOLDER\n",
            option);
        return false;
    }
    return true;
}

static bool is_of_vm(const char *path, UNUSED const void *data) {
    return is_vm_path(path);
}

static void note_earlier_agents(void) {
    void *program = dlopen(NULL, RTLD_LAZY);
    struct link_map *library = NULL;
    for (dlinfo(program, RTLD_DI_LINKMAP, (void *)&library); library; library = library->l_next) {
        const char *path = library->l_name;
        void *handle = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        const char *owner = handle ? library_path(dlsym(handle, "Agent_OnLoad")) : NULL;
        if (owner == path && path != library_path(&folder) && !is_vm_path(path))
            journal_earlier_agent(path);
        if (handle) dlclose(handle);
    }
    dlclose(program);
}

static jint start(JavaVM *vm, const char *options) {
    static char *kept_options;
    if (has_started) return JNI_OK;
    char *rest = kept_options = strdup(options ? options : "");
    while (rest && !starts_with(rest, "out=")) {
        char *option = strsep(&rest, ",");
        if (*option && !take_option(option)) return JNI_ERR;
    }
    // The folder comes last, so that its name may have a comma.
    if (rest) folder = rest + strlen("out=");
    locate_vm((void *)(*vm)->GetEnv);
    if (!journal_open(folder, !is_quiet)) return JNI_ERR;
    if (!redirect_imports(is_of_vm, NULL, (Redirection[]){{"dlsym", look_up}, {0}})) {
        (void)fputs("jvmti-gate validator: cannot see how this VM loads its agents\n", stderr);
        return JNI_ERR;
    }
    has_started = true;
    // A named library may have no entry point, and the validator must be there before its methods
    // are bound.
    if (name_count) validator_java_vm(vm);
    return atexit(at_exit) == 0 ? JNI_OK : JNI_ERR;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, UNUSED void *reserved) {
    bool is_first = !has_started;
    jint result = start(vm, options);
    if (result == JNI_OK && is_first) note_earlier_agents();
    return result;
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, UNUSED void *reserved) {
    return start(vm, options);
}

JNIEXPORT void JNICALL Agent_OnUnload(UNUSED JavaVM *vm) {
    if (has_started && !atomic_exchange(&is_vm_ending, true)) after_unload();
}
