#include "jvmti/environment.h"

#include "jvmti/frame.h"
#include "runtime/settings.h"

Vector environments;

// The versions are 1.0 to 1.2, and then the numbers of Java's releases from 9 on.
static bool is_supported(jint version) {
    int major = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    int minor = (version & JVMTI_VERSION_MASK_MINOR) >> JVMTI_VERSION_SHIFT_MINOR;
    if (major == 1) return minor <= 2;
    return major >= 9 && major <= settings.spec_version && minor == 0;
}

jint env_create(jint version, void **result) {
    *result = NULL;
    if (!is_supported(version)) return JNI_EVERSION;
    Env *env = NEW(Env);
    env->table = jvmti_table;
    vector_push(&environments, env);
    *result = env;
    return JNI_OK;
}

// A thread's agent_data is NULL, or a Vector of EnvThread.

EnvThread *env_thread_find(const Env *env, const Thread *thread) {
    const Vector *all = thread->agent_data;
    if (!all) return NULL;
    FOR_EACH(EnvThread, kept, all) {
        if (kept->env == env) return kept;
    }
    return NULL;
}

EnvThread *env_thread(Env *env, Thread *thread) {
    EnvThread *kept = env_thread_find(env, thread);
    if (kept) return kept;
    if (!thread->agent_data) thread->agent_data = NEW(Vector);
    kept = NEW(EnvThread);
    kept->env = env;
    vector_push(thread->agent_data, kept);
    return kept;
}

static void free_env_thread(EnvThread *kept) {
    for (int event = EVENT_VIRTUAL_THREAD_UNMOUNT; event < EVENT_LIMIT; event++) {
        if (kept->events & EVENT_BIT(event)) kept->env->threads_enabled[event]--;
    }
    vector_clear(&kept->frame_pops);
    free(kept);
}

void env_thread_drop(const Env *env, Thread *thread) {
    Vector *all = thread->agent_data;
    if (!all) return;
    for (uint32_t i = all->count; i-- > 0;) {
        EnvThread *kept = all->items[i];
        if (env && kept->env != env) continue;
        vector_remove_at(all, i);
        free_env_thread(kept);
    }
    if (all->count) return;
    vector_clear(all);
    free(all);
    thread->agent_data = NULL;
}
