// An agent hooks a JDK method by looking for its name among what the VM shows it. If the mock's
// library lacks that method, the agent does nothing, and no call fails. The mock cannot know what
// the agent was looking for, so it tells of each kind of hook that found nothing in a whole run.
#include "jvmti/idle_hooks.h"

#include "jvmti/environment.h"
#include "util/report.h"

static const struct {
    int event;
    const char *outcome;
} hooks[] = {
    {JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, "ClassFileLoadHook and changed no class"},
    {JVMTI_EVENT_NATIVE_METHOD_BIND, "NativeMethodBind and redirected no method"},
    {JVMTI_EVENT_BREAKPOINT, "Breakpoint events and set no breakpoint"},
};

void report_idle_hooks(void) {
    uint64_t idle = 0;
    FOR_EACH(Env, env, &environments) idle |= env->events_ever_enabled & ~env->hooks_used;
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (!(idle & EVENT_BIT(hooks[i].event))) continue;
        report("note: an agent enabled %s; if it looks for a JDK class or method, the mock's class "
               "library may lack it",
               hooks[i].outcome);
    }
}
