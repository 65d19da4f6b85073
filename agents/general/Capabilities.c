// Adding and relinquishing capabilities, and the events that depend on them.
#include <string.h>

#include "model/later_capabilities.h"
#include "support/gate.h"

typedef struct {
    const char *name;
    jvmtiCapabilities only;
} Capability;

static const Capability all[] = {
#define CAPABILITY(name) {#name, {.name = 1}},
#include "model/capabilities.def"
#undef CAPABILITY
};

static bool includes(const jvmtiCapabilities *set, const jvmtiCapabilities *part) {
    for (size_t i = 0; i < sizeof *set; i++)
        if (((const unsigned char *)part)[i] & ~((const unsigned char *)set)[i]) return false;
    return true;
}

static Text held(jvmtiEnv *env) {
    jvmtiCapabilities capabilities;
    memset(&capabilities, 0xFF, sizeof capabilities);
    jvmtiError error = CALL(env, GetCapabilities, &capabilities);
    return error ? error_name(error) : capability_names(&capabilities);
}

// What is wrong with adding and relinquishing this one alone, or NULL.
static const char *flaw_of(jvmtiEnv *env, const Capability *capability) {
    jvmtiCapabilities potential = {0};
    if (CALL(env, GetPotentialCapabilities, &potential)) return "no potential";
    jvmtiError error = CALL(env, AddCapabilities, &capability->only);
    if (!includes(&potential, &capability->only))
        return error == JVMTI_ERROR_NOT_AVAILABLE ? NULL : "not potential, and not refused";
    if (error) return "potential, and refused";
    if (strcmp(held(env).s, capability->name) != 0) return "not the only one held";
    if (CALL(env, GetPotentialCapabilities, &potential) || !includes(&potential, &capability->only))
        return "held, and not potential";
    if (CALL(env, RelinquishCapabilities, &capability->only)) return "not relinquished";
    return strcmp(held(env).s, "none") == 0 ? NULL : "still held";
}

static void add_flaw(Text *flaws, const Capability *capability) {
    jvmtiEnv *env = new_environment();
    const char *flaw = env ? flaw_of(env, capability) : "no environment";
    if (flaw) text_add(flaws, "; ", "%s: %s", capability->name, flaw);
    if (env) CALL(env, DisposeEnvironment);
}

static void add_flaw_of_later(Text *flaws, const char *name, int place, int since) {
    Capability capability = {.name = name};
    add_capability_at(&capability.only, place);
    if (jvmti_version >= since) add_flaw(flaws, &capability);
}

static Text flaws_of_each(void) {
    Text flaws = {""};
    for (int i = 0; i < COUNT_OF(all); i++) {
        // An older VM takes a bit that it has no name for as padding.
        if (all[i].only.can_support_virtual_threads && jvmti_version < 21) continue;
        add_flaw(&flaws, &all[i]);
    }
#define TRY_LATER(name, place, since) add_flaw_of_later(&flaws, #name, place, since);
    LATER_CAPABILITIES(TRY_LATER)
    return flaws.s[0] ? flaws : text("each agrees");
}

static Text names_only_in(jvmtiCapabilities set, const jvmtiCapabilities *other) {
    for (size_t i = 0; i < sizeof set; i++)
        ((unsigned char *)&set)[i] &= ~((const unsigned char *)other)[i];
    return capability_names(&set);
}

static Text held_against_potential(jvmtiEnv *env, const jvmtiCapabilities *potential) {
    jvmtiCapabilities now = {0};
    jvmtiError error = CALL(env, GetCapabilities, &now);
    if (error) return text("GetCapabilities gives %s", error_name(error).s);
    if (!includes(&now, potential)) return text("lacks %s", names_only_in(*potential, &now).s);
    if (!includes(potential, &now)) return text("also holds %s", names_only_in(now, potential).s);
    return text("holds the potential capabilities");
}

static void check_all_at_once(jvmtiEnv *env) {
    IN_SEQUENCE("GetPotentialCapabilities/result", "AddCapabilities/all",
                "RelinquishCapabilities/all");
    jvmtiCapabilities potential = {0};
    if (!CHECK_ERROR("GetPotentialCapabilities/result",
                     CALL(env, GetPotentialCapabilities, &potential)))
        return;
    CHECK("AddCapabilities/all", CALL(env, AddCapabilities, &potential), "%s",
          held_against_potential(env, &potential).s);
    CHECK("RelinquishCapabilities/all", CALL(env, RelinquishCapabilities, &potential), "%s",
          held(env).s);
}

static void check_bookkeeping(jvmtiEnv *env) {
    OBSERVE("GetCapabilities/initial", "%s", held(env).s);
    if (!need_capabilities(env, CAPABILITIES(.can_tag_objects = 1, .can_get_line_numbers = 1)) ||
        !need_capabilities(env, CAPABILITIES(.can_get_line_numbers = 1, .can_get_bytecodes = 1)))
        return;
    OBSERVE("AddCapabilities/keeps-earlier", "%s", held(env).s);
    OBSERVE("GetCapabilities/other-environment", "%s", held(jvmti).s);
    IN_SEQUENCE("RelinquishCapabilities/one", "RelinquishCapabilities/not-held",
                "RelinquishCapabilities/other-environment");
    CHECK("RelinquishCapabilities/one",
          CALL(env, RelinquishCapabilities, CAPABILITIES(.can_get_line_numbers = 1)), "%s",
          held(env).s);
    CHECK("RelinquishCapabilities/not-held",
          CALL(env, RelinquishCapabilities, CAPABILITIES(.can_signal_thread = 1)), "%s",
          held(env).s);
    CHECK("RelinquishCapabilities/other-environment",
          JVMTI(RelinquishCapabilities, CAPABILITIES(.can_tag_objects = 1)), "%s", held(env).s);
}

static void check_null(jvmtiEnv *env) {
    CHECK_ERROR("GetCapabilities/null", CALL(env, GetCapabilities, NULL));
    CHECK_ERROR("GetPotentialCapabilities/null", CALL(env, GetPotentialCapabilities, NULL));
    CHECK_ERROR("AddCapabilities/null", CALL(env, AddCapabilities, NULL));
    CHECK_ERROR("RelinquishCapabilities/null", CALL(env, RelinquishCapabilities, NULL));
}

// The one capability that the specification itself lets an environment forfeit.
static void check_too_late(jvmtiEnv *env) {
    jvmtiEvent hook = JVMTI_EVENT_CLASS_FILE_LOAD_HOOK;
    if (!REQUIRE(CALL(env, SetEventNotificationMode, JVMTI_ENABLE, hook, NULL)) ||
        !REQUIRE(CALL(env, SetEventNotificationMode, JVMTI_DISABLE, hook, NULL)))
        return;
    jvmtiCapabilities potential = {0};
    CHECK("GetPotentialCapabilities/too-late", CALL(env, GetPotentialCapabilities, &potential),
          "%s", truth(potential.can_retransform_classes));
    CHECK_ERROR("AddCapabilities/too-late",
                CALL(env, AddCapabilities, CAPABILITIES(.can_retransform_classes = 1)));
    OBSERVE("GetCapabilities/too-late", "%s", held(env).s);
}

static void check_phase(void) {
    OBSERVE("AddCapabilities/each", "%s", flaws_of_each().s);
    void (*const parts[])(jvmtiEnv *) = {check_all_at_once, check_null, check_too_late,
                                         check_bookkeeping};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        jvmtiEnv *env = new_environment();
        if (!env) return;
        parts[i](env);
        CALL(env, DisposeEnvironment);
    }
}

NATIVE(void, Capabilities_live) {
    check_phase();
}

NATIVE(void, Capabilities_use) {
    jvmtiEnv *env = new_environment();
    if (!env) return;
    static const jvmtiCapabilities needed = {.can_get_synthetic_attribute = 1};
    jmethodID method = find_method(klass, "use");
    jboolean answer = JNI_FALSE;
    if (method && need_capabilities(env, &needed)) {
        CHECK_ERROR("held/IsMethodSynthetic", CALL(env, IsMethodSynthetic, method, &answer));
        CHECK_ERROR("held-elsewhere/IsMethodSynthetic", JVMTI(IsMethodSynthetic, method, &answer));
        REQUIRE(CALL(env, RelinquishCapabilities, &needed));
        CHECK_ERROR("relinquished/IsMethodSynthetic",
                    CALL(env, IsMethodSynthetic, method, &answer));
    }
    CALL(env, DisposeEnvironment);
}

#define GATED(EVENT, capability) \
    {#EVENT, JVMTI_EVENT_##EVENT, {.can_generate_##capability##_events = 1}}
static const struct {
    const char *name;
    jvmtiEvent event;
    jvmtiCapabilities needs;
} gated_events[] = {
    GATED(FIELD_MODIFICATION, field_modification),
    GATED(FIELD_ACCESS, field_access),
    GATED(SINGLE_STEP, single_step),
    GATED(EXCEPTION, exception),
    GATED(EXCEPTION_CATCH, exception),
    GATED(FRAME_POP, frame_pop),
    GATED(BREAKPOINT, breakpoint),
    GATED(METHOD_ENTRY, method_entry),
    GATED(METHOD_EXIT, method_exit),
    GATED(COMPILED_METHOD_LOAD, compiled_method_load),
    GATED(COMPILED_METHOD_UNLOAD, compiled_method_load),
    GATED(MONITOR_CONTENDED_ENTER, monitor),
    GATED(MONITOR_CONTENDED_ENTERED, monitor),
    GATED(MONITOR_WAIT, monitor),
    GATED(MONITOR_WAITED, monitor),
    GATED(VM_OBJECT_ALLOC, vm_object_alloc),
    GATED(NATIVE_METHOD_BIND, native_method_bind),
    GATED(GARBAGE_COLLECTION_START, garbage_collection),
    GATED(GARBAGE_COLLECTION_FINISH, garbage_collection),
    GATED(OBJECT_FREE, object_free),
    GATED(SAMPLED_OBJECT_ALLOC, sampled_object_alloc),
};

static void check_gated_events(void) {
    for (int i = 0; i < COUNT_OF(gated_events); i++) {
        if (!scope("event/%s", gated_events[i].name)) continue;
        jvmtiEvent event = gated_events[i].event;
        if (event == JVMTI_EVENT_SAMPLED_OBJECT_ALLOC && !need_version(11)) continue;
        jvmtiEnv *env = new_environment();
        if (!env) continue;
        CHECK_ERROR("without", CALL(env, SetEventNotificationMode, JVMTI_ENABLE, event, NULL));
        if (need_capabilities(env, &gated_events[i].needs))
            CHECK_ERROR("with", CALL(env, SetEventNotificationMode, JVMTI_ENABLE, event, NULL));
        CALL(env, DisposeEnvironment);
    }
}

ON_LOAD {
    if (scope("load")) check_phase();
    check_gated_events();
    scope("%s", "");
}
