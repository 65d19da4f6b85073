#include "libjvm/agents.h"

#include <dlfcn.h>
#include <unistd.h>

#include "jni/jni_env.h"
#include "libjvm/home.h"
#include "util/report.h"

typedef struct {
    char *name, *options;
    bool is_path;
    void *library;
} Agent;

static Vector agents;

void agents_add(const char *name, bool is_path, const char *options) {
    Agent agent = {.name = must_strdup(name), .options = must_strdup(options), .is_path = is_path};
    vector_push(&agents, must_copy(&agent, sizeof agent));
}

// The caller frees it. A name with no slash lets dlopen search.
static char *file_of(const Agent *agent) {
    if (agent->is_path) return must_strdup(agent->name);
    char *own = text_format("%s/lib/lib%s.so", home_folder(), agent->name);
    if (access(own, F_OK) == 0) return own;
    free(own);
    return text_format("lib%s.so", agent->name);
}

static bool load(Agent *agent, JavaVM *vm) {
    char *file = file_of(agent);
    // The library's constructors are native code too.
    begin_native(NULL);
    agent->library = dlopen(file, RTLD_LAZY);
    end_native(NULL);
    free(file);
    if (!agent->library) {
        report("cannot open the agent %s: %s", agent->name, dlerror());
        return false;
    }
    jint(JNICALL * on_load)(JavaVM *, char *, void *) = dlsym(agent->library, "Agent_OnLoad");
    if (!on_load) {
        report("the agent %s exports no Agent_OnLoad", agent->name);
        return false;
    }
    add_native_library(agent->library);
    begin_native(NULL);
    jint result = on_load(vm, agent->options, NULL);
    end_native(NULL);
    if (result != JNI_OK) report("Agent_OnLoad of %s failed with %d", agent->name, result);
    return result == JNI_OK;
}

bool agents_load(JavaVM *vm) {
    FOR_EACH(Agent, agent, &agents) {
        if (!load(agent, vm)) return false;
    }
    return true;
}

void agents_unload(JavaVM *vm) {
    FOR_EACH(Agent, agent, &agents) {
        void(JNICALL * on_unload)(JavaVM *) = dlsym(agent->library, "Agent_OnUnload");
        if (!on_unload) continue;
        begin_native(NULL);
        on_unload(vm);
        end_native(NULL);
    }
}
