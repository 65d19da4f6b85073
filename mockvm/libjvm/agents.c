#include "libjvm/agents.h"

#include <dlfcn.h>
#include <unistd.h>

#include "jni/natives.h"
#include "runtime/exceptions.h"
#include "runtime/properties.h"
#include "runtime/settings.h"
#include "util/report.h"

struct Agent {
    char *name, *options;
    bool is_path;
    void *library; // NULL until it is open
    char *suffix;  // "_L" if it is the statically linked agent L, whose entry points end in that
};

static Vector startup_agents, started_agents;

Agent *agent_create(const char *name, bool is_path, const char *options) {
    Agent agent = {.name = must_strdup(name),
                   .options = options ? must_strdup(options) : NULL,
                   .is_path = is_path};
    return must_copy(&agent, sizeof agent);
}

void agents_add(Agent *agent) {
    vector_push(&startup_agents, agent);
}

// The caller frees it. A name with no slash lets dlopen search.
static char *file_of(const Agent *agent) {
    if (agent->is_path) return must_strdup(agent->name);
    char *own = text_format("%s/lib%s.so", property_get("sun.boot.library.path"), agent->name);
    if (access(own, F_OK) == 0) return own;
    free(own);
    return text_format("lib%s.so", agent->name);
}

// The agent of "-agentpath:/some/libfoo.so" is named foo. The caller frees the result.
static char *suffix_of(const Agent *agent) {
    if (!agent->is_path) return text_format("_%s", agent->name);
    const char *slash = strrchr(agent->name, '/'), *base = slash ? slash + 1 : agent->name;
    if (strncmp(base, "lib", strlen("lib")) == 0) base += strlen("lib");
    const char *dot = strrchr(base, '.');
    return text_format("_%.*s", (int)(dot ? (size_t)(dot - base) : strlen(base)), base);
}

static void *find_entry(const Agent *agent, const char *entry_name) {
    char *name = text_format("%s%s", entry_name, agent->suffix ? agent->suffix : "");
    void *entry = dlsym(agent->library, name);
    free(name);
    return watched_entry(entry_name, entry);
}

// An agent L is statically linked if the process exports Agent_OnLoad_L. Then no file is opened.
static void open_library(Agent *agent, Thread *self) {
    agent->library = dlopen(NULL, RTLD_LAZY);
    agent->suffix = suffix_of(agent);
    if (find_entry(agent, "Agent_OnLoad")) return;
    free(agent->suffix);
    agent->suffix = NULL;
    char *file = file_of(agent);
    // The library's constructors are native code too.
    begin_native(self);
    agent->library = dlopen(file, RTLD_LAZY);
    end_native(self);
    free(file);
}

// `self` is NULL in the OnLoad phase.
static AgentStart start(Agent *agent, JavaVM *vm, Thread *self, const char *entry_name) {
    open_library(agent, self);
    if (!agent->library) {
        return (AgentStart){text_format("cannot open the agent %s: %s", agent->name, dlerror()),
                            JNI_OK};
    }
    jint(JNICALL * entry)(JavaVM *, char *, void *) = find_entry(agent, entry_name);
    if (!entry) {
        return (AgentStart){text_format("the agent %s exports no %s", agent->name, entry_name),
                            JNI_OK};
    }
    add_native_library(agent->library);
    begin_native(self);
    jint result = entry(
        vm, agent->options || settings.choices.absent_options_null ? agent->options : (char[]){""},
        NULL);
    end_native(self);
    if (result != JNI_OK) {
        return (AgentStart){text_format("%s of %s failed with %d", entry_name, agent->name, result),
                            result};
    }
    vector_push(&started_agents, agent);
    return (AgentStart){NULL, JNI_OK};
}

bool agents_load(JavaVM *vm) {
    FOR_EACH(Agent, agent, &startup_agents) {
        char *failure = start(agent, vm, NULL, "Agent_OnLoad").failure;
        if (!failure) continue;
        report("%s", failure);
        free(failure);
        return false;
    }
    return true;
}

AgentStart agent_attach(Agent *agent, Thread *self) {
    LocalMark mark = push_locals(self);
    AgentStart outcome = start(agent, java_vm, self, "Agent_OnAttach");
    pop_locals(self, mark);
    // No Java code is waiting for an exception that the agent's JNI calls have left pending.
    take_exception(&self->context);
    if (outcome.failure) {
        free(agent->name);
        free(agent->options);
        free(agent->suffix);
        free(agent);
    }
    return outcome;
}

void agents_unload(JavaVM *vm) {
    FOR_EACH(Agent, agent, &started_agents) {
        void(JNICALL * on_unload)(JavaVM *) = find_entry(agent, "Agent_OnUnload");
        if (!on_unload) continue;
        begin_native(NULL);
        on_unload(vm);
        end_native(NULL);
    }
}
