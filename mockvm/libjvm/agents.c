#include "libjvm/agents.h"

#include <dlfcn.h>
#include <unistd.h>

#include "jni/jni_env.h"
#include "libjvm/services.h"
#include "runtime/properties.h"
#include "util/report.h"

typedef struct {
    char *name, *options;
    bool is_path;
    void *library; // NULL unless it has started
    int64_t attach_time;
    Timer timer;
    JavaVM *vm;
} Agent;

static Vector agents;

void agents_add(const char *name, bool is_path, const char *options, int64_t attach_time) {
    Agent agent = {.name = must_strdup(name),
                   .options = must_strdup(options),
                   .is_path = is_path,
                   .attach_time = attach_time};
    vector_push(&agents, must_copy(&agent, sizeof agent));
}

// The caller frees it. A name with no slash lets dlopen search.
static char *file_of(const Agent *agent) {
    if (agent->is_path) return must_strdup(agent->name);
    char *own = text_format("%s/lib%s.so", property_get("sun.boot.library.path"), agent->name);
    if (access(own, F_OK) == 0) return own;
    free(own);
    return text_format("lib%s.so", agent->name);
}

// `self` is NULL in the OnLoad phase.
static bool start(Agent *agent, Thread *self, const char *entry_name) {
    char *file = file_of(agent);
    // The library's constructors are native code too.
    begin_native(self);
    void *handle = dlopen(file, RTLD_LAZY);
    end_native(self);
    free(file);
    if (!handle) {
        report("cannot open the agent %s: %s", agent->name, dlerror());
        return false;
    }
    jint(JNICALL * entry)(JavaVM *, char *, void *) = dlsym(handle, entry_name);
    if (!entry) {
        report("the agent %s exports no %s", agent->name, entry_name);
        return false;
    }
    add_native_library(handle);
    begin_native(self);
    jint result = entry(agent->vm, agent->options, NULL);
    end_native(self);
    if (result == JNI_OK) {
        agent->library = handle;
    } else {
        report("%s of %s failed with %d", entry_name, agent->name, result);
    }
    return result == JNI_OK;
}

bool agents_load(JavaVM *vm) {
    FOR_EACH(Agent, agent, &agents) {
        agent->vm = vm;
        if (agent->attach_time == AT_START && !start(agent, NULL, "Agent_OnLoad")) return false;
    }
    return true;
}

static void attach(Thread *self, void *agent) {
    start(agent, self, "Agent_OnAttach");
}

static void start_attaching(Timer *timer) {
    start_service("Attach Listener", attach, CONTAINER_OF(timer, Agent, timer));
}

void agents_await_attachment(void) {
    FOR_EACH(Agent, agent, &agents) {
        if (agent->attach_time != AT_START)
            timer_set(&agent->timer, agent->attach_time, start_attaching);
    }
}

void agents_unload(JavaVM *vm) {
    FOR_EACH(Agent, agent, &agents) {
        if (!agent->library) continue;
        void(JNICALL * on_unload)(JavaVM *) = dlsym(agent->library, "Agent_OnUnload");
        if (!on_unload) continue;
        begin_native(NULL);
        on_unload(vm);
        end_native(NULL);
    }
}
