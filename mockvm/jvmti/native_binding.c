// Native method prefixes, and the NativeMethodBind event.
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

// Prefixes apply in the order of ClassFileLoadHook, where retransformers come last.
static void collect_prefixes(void) {
    vector_clear(&native_method_prefixes);
    for (int retransforms = 0; retransforms <= 1; retransforms++) {
        FOR_EACH(Env, env, &environments) {
            if (env->retransformation_capable != retransforms) continue;
            FOR_EACH(char, prefix, &env->native_prefixes)
            vector_push(&native_method_prefixes, prefix);
        }
    }
}

static void set_prefixes(Env *env, jint count, const char *const *prefixes) {
    vector_clear(&env->native_prefixes);
    for (jint i = 0; i < count; i++)
        vector_push(&env->native_prefixes, (void *)symbol(prefixes[i]));
    collect_prefixes();
}

jvmtiError jvmti_SetNativeMethodPrefix(Env *env, const char *prefix) {
    set_prefixes(env, prefix != NULL, &prefix);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetNativeMethodPrefixes(Env *env, jint prefix_count, char **prefixes) {
    if (prefix_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    for (jint i = 0; i < prefix_count; i++) {
        if (!prefixes[i]) return JVMTI_ERROR_NULL_POINTER;
    }
    set_prefixes(env, prefix_count, (const char *const *)prefixes);
    return JVMTI_ERROR_NONE;
}

// Each environment sees what the one before it chose.
static void send_bind(Context *context, Method *method, void **code) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_NATIVE_METHOD_BIND, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_NATIVE_METHOD_BIND);
        void *chosen = *code;
        DELIVER(&to, env, NativeMethodBind, to.jni, to.thread, method_id(method), *code, &chosen);
        if (!chosen || chosen == *code) continue;
        *code = chosen;
        env->hooks_used |= EVENT_BIT(JVMTI_EVENT_NATIVE_METHOD_BIND);
    }
}

static void listen(void) {
    vm_events.native_bind = event_wanted(JVMTI_EVENT_NATIVE_METHOD_BIND) ? send_bind : NULL;
    collect_prefixes();
}

static void dispose(Env *env) {
    set_prefixes(env, 0, NULL);
}

const Group native_binding_group = {.listen = listen, .dispose = dispose};
