#include "support/conditions.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/agent.h"
#include "support/names.h"
#include "support/transcript.h"

static const char conditions_file[] = "conditions";
static Condition *active;

#define EACH_ACTIVE(it) for (const Condition *it = active; it; it = it->next)

static bool is_asked_for(const char *condition) {
    FILE *file = fopen(conditions_file, "r");
    if (!file) return false;
    bool found = false;
    Text line;
    while (!found && fgets(line.s, sizeof line.s, file)) {
        line.s[strcspn(line.s, "\r\n")] = '\0';
        found = strcmp(line.s, condition) == 0;
    }
    (void)fclose(file);
    return found;
}

void conditions_add(Condition *condition) {
    if (!is_asked_for(condition->name)) return;
    condition->next = active;
    active = condition;
}

void conditions_load(void) {
    EACH_ACTIVE(it) {
        if (it->load) it->load();
    }
}

void conditions_around_probe(JNIEnv *jni) {
    EACH_ACTIVE(it) {
        if (it->around_probe) it->around_probe(jni);
    }
}

void conditions_end(void) {
    EACH_ACTIVE(it) {
        if (it->end) it->end();
    }
}

jvmtiEnv *condition_environment(const jvmtiEventCallbacks *callbacks) {
    jvmtiEnv *env = NULL;
    if (CALL(java_vm, GetEnv, (void **)&env, JVMTI_VERSION_1_2) != JNI_OK) return NULL;
    CALL(env, SetEventCallbacks, callbacks, (jint)sizeof *callbacks);
    return env;
}

// False if there are no conditions, which spares a plain launch the class gate.Conditions.
NATIVE(jboolean, gate_Gate_beginConditions) {
    EACH_ACTIVE(it) {
        if (it->begin) it->begin(jni);
    }
    return access(conditions_file, F_OK) == 0;
}

NATIVE(jboolean, gate_Conditions_isAskedFor, jstring condition) {
    return is_asked_for(string_text(jni, condition).s);
}

NATIVE(void, gate_Conditions_prove, jstring condition, jstring evidence) {
    prove(string_text(jni, condition).s, "%s", string_text(jni, evidence).s);
}
