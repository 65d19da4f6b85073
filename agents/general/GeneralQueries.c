// Memory, names, versions, the system timer and the lists of extensions.
#include <stdint.h>
#include <string.h>

#include "general/harmless_calls.h"

// Whether blocks of many sizes, all held at once, keep what was written to them.
static const char *use_blocks(void) {
    enum { COUNT = 21 };
    unsigned char *blocks[COUNT] = {0};
    const char *outcome = "intact";
    for (int i = 0; i < COUNT; i++)
        if (JVMTI(Allocate, 1 << i, &blocks[i]) || !blocks[i])
            outcome = "refused";
        else
            memset(blocks[i], i, 1 << i);
    for (int i = 0; i < COUNT; i++) {
        if (blocks[i] && (blocks[i][0] != i || blocks[i][(1 << i) - 1] != i))
            outcome = "overwritten";
        if (JVMTI(Deallocate, blocks[i])) outcome = "not taken back";
    }
    return outcome;
}

NATIVE(void, GeneralQueries_memory) {
    OBSERVE("Allocate/blocks", "%s", use_blocks());
    unsigned char mark, *memory = &mark;
    CHECK("Allocate/zero", JVMTI(Allocate, 0, &memory), "%s", memory ? "memory" : "NULL");
    CHECK_ERROR("Allocate/negative", JVMTI(Allocate, -1, &memory));
    // Its low 32 bits alone would be a small size.
    CHECK_ERROR("Allocate/huge", JVMTI(Allocate, (INT64_C(1) << 62) + 8, &memory));
    CHECK_ERROR("Allocate/null", JVMTI(Allocate, 1, NULL));
    CHECK_ERROR("Deallocate/null", JVMTI(Deallocate, NULL));
}

static int version_that_added(jvmtiError error) {
    switch (error) {
    case JVMTI_ERROR_INVALID_MODULE:
    case JVMTI_ERROR_UNMODIFIABLE_MODULE: return 9;
    case JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED: return 11;
    case JVMTI_ERROR_UNSUPPORTED_OPERATION: return 21;
    default: return 1;
    }
}

static Text misnamed_errors(void) {
    Text wrong = {""};
    for (int error = 0; error <= JVMTI_ERROR_MAX; error++) {
        Text own = error_name(error);
        bool is_known = strpbrk(own.s, "0123456789") == NULL;
        if (!is_known || jvmti_version < version_that_added(error)) continue;
        char *name = NULL;
        if (JVMTI(GetErrorName, error, &name) || strcmp(name, text("JVMTI_ERROR_%s", own.s).s) != 0)
            text_add(&wrong, " ", "%s", own.s);
        deallocate(name);
    }
    return wrong.s[0] ? wrong : text("none");
}

NATIVE(void, GeneralQueries_general) {
    char *name = NULL;
    if (CHECK("GetErrorName/none", JVMTI(GetErrorName, JVMTI_ERROR_NONE, &name), "%s", name))
        deallocate(name);
    OBSERVE("GetErrorName/misnamed", "%s", misnamed_errors().s);
    const int bad_errors[] = {-1, 1, 105, 1000};
    for (int i = 0; i < COUNT_OF(bad_errors); i++)
        if (CHECK_ERROR(ID("GetErrorName/bad/%d", bad_errors[i]),
                        JVMTI(GetErrorName, bad_errors[i], &name)))
            deallocate(name);
    CHECK_ERROR("GetErrorName/null", JVMTI(GetErrorName, JVMTI_ERROR_NONE, NULL));

    jint version = 0;
    CHECK("GetVersionNumber/interface", JVMTI(GetVersionNumber, &version), "%x",
          (unsigned)(version & JVMTI_VERSION_MASK_INTERFACE_TYPE));
    CHECK_ERROR("GetVersionNumber/null", JVMTI(GetVersionNumber, NULL));
    CHECK_ERROR("GetPhase/null", JVMTI(GetPhase, NULL));
    jvmtiJlocationFormat format = 99;
    CHECK("GetJLocationFormat/result", JVMTI(GetJLocationFormat, &format), "%d", (int)format);
    CHECK_ERROR("GetJLocationFormat/null", JVMTI(GetJLocationFormat, NULL));

    const int flags[] = {0, 1, 2, 4, 3, 8, -1};
    for (int i = 0; i < COUNT_OF(flags); i++) {
        CHECK_ERROR(ID("SetVerboseFlag/%d/on", flags[i]),
                    JVMTI(SetVerboseFlag, flags[i], JNI_TRUE));
        CHECK_ERROR(ID("SetVerboseFlag/%d/off", flags[i]),
                    JVMTI(SetVerboseFlag, flags[i], JNI_FALSE));
    }
}

NATIVE(jint, GeneralQueries_majorVersion) {
    return jvmti_version;
}

NATIVE(jlong, GeneralQueries_time) {
    jlong nanos = 0;
    REQUIRE(JVMTI(GetTime, &nanos));
    return nanos;
}

static jvmtiTimerInfo timer_at_load;

static const char *timer_change(const jvmtiTimerInfo *now) {
    if (now->max_value != timer_at_load.max_value) return "another max_value";
    if (now->kind != timer_at_load.kind) return "another kind";
    if (now->may_skip_forward != timer_at_load.may_skip_forward) return "another may_skip_forward";
    if (now->may_skip_backward != timer_at_load.may_skip_backward)
        return "another may_skip_backward";
    return "as in the OnLoad phase";
}

// The numbers themselves depend on the machine, so a baseline could not list them.
static const char *compared_with_java(jint count, jint in_java) {
    if (count < 1) return "fewer than one";
    if (count == in_java) return "as many as Java reports";
    return count < in_java ? "fewer than Java reports" : "more than Java reports";
}

NATIVE(void, GeneralQueries_timers, jint processors) {
    jvmtiTimerInfo info = {0};
    CHECK("GetTimerInfo/kind", JVMTI(GetTimerInfo, &info), "%s",
          info.kind == JVMTI_TIMER_ELAPSED ? "ELAPSED" : "not elapsed time");
    CHECK("GetTimerInfo/unchanged", JVMTI(GetTimerInfo, &info), "%s", timer_change(&info));
    jlong nanos = 0;
    CHECK("GetTime/within-max", JVMTI(GetTime, &nanos), "%s",
          (uint64_t)nanos <= (uint64_t)timer_at_load.max_value ? "at most max_value"
                                                               : "above max_value");
    jint count = 0;
    CHECK("GetAvailableProcessors/as-in-java", JVMTI(GetAvailableProcessors, &count), "%s",
          compared_with_java(count, processors));
    CHECK_ERROR("GetTimerInfo/null", JVMTI(GetTimerInfo, NULL));
    CHECK_ERROR("GetTime/null", JVMTI(GetTime, NULL));
    CHECK_ERROR("GetAvailableProcessors/null", JVMTI(GetAvailableProcessors, NULL));
}

static bool is_described(const char *id, const char *description, const jvmtiParamInfo *parameters,
                         jint count) {
    for (jint i = 0; i < count; i++) {
        const jvmtiParamInfo *p = &parameters[i];
        if (!p->name || p->kind < JVMTI_KIND_IN || p->kind > JVMTI_KIND_OUT_BUF ||
            p->base_type < JVMTI_TYPE_JBYTE || p->base_type > JVMTI_TYPE_JNIENV)
            return false;
    }
    return id && strchr(id, '.') && description && count >= 0;
}

static const char *function_flaw(const jvmtiExtensionFunctionInfo *functions, jint count) {
    for (const jvmtiExtensionFunctionInfo *f = functions; f < functions + count; f++) {
        if (!f->func || !is_described(f->id, f->short_description, f->params, f->param_count))
            return f->id ? f->id : "no id";
        for (jint i = 0; i < f->error_count; i++)
            if ((unsigned)f->errors[i] > JVMTI_ERROR_MAX) return f->id;
    }
    return "well formed";
}

static const char *event_flaw(const jvmtiExtensionEventInfo *events, jint count) {
    for (const jvmtiExtensionEventInfo *e = events; e < events + count; e++) {
        if (!is_described(e->id, e->short_description, e->params, e->param_count))
            return e->id ? e->id : "no id";
        for (const jvmtiExtensionEventInfo *other = events; other < e; other++)
            if (other->extension_event_index == e->extension_event_index) return e->id;
    }
    return "well formed";
}

static void JNICALL ignore_event(jvmtiEnv *env UNUSED, ...) {
}

static jvmtiError set_each_callback(const jvmtiExtensionEventInfo *events, jint count,
                                    jvmtiExtensionEvent callback) {
    jvmtiError error = JVMTI_ERROR_NONE;
    for (jint i = 0; i < count && !error; i++)
        error = JVMTI(SetExtensionEventCallback, events[i].extension_event_index, callback);
    return error;
}

NATIVE(void, GeneralQueries_extensions) {
    jint count = 0;
    jvmtiExtensionFunctionInfo *functions = NULL;
    CHECK_ERROR("GetExtensionFunctions/null-count", JVMTI(GetExtensionFunctions, NULL, &functions));
    CHECK_ERROR("GetExtensionFunctions/null-list", JVMTI(GetExtensionFunctions, &count, NULL));
    if (CHECK("GetExtensionFunctions/list", JVMTI(GetExtensionFunctions, &count, &functions), "%s",
              function_flaw(functions, count)))
        free_extension_functions(functions, count);

    jvmtiExtensionEventInfo *events = NULL;
    CHECK_ERROR("GetExtensionEvents/null-count", JVMTI(GetExtensionEvents, NULL, &events));
    CHECK_ERROR("GetExtensionEvents/null-list", JVMTI(GetExtensionEvents, &count, NULL));
    CHECK_ERROR("SetExtensionEventCallback/bad-index",
                JVMTI(SetExtensionEventCallback, -12345, ignore_event));
    if (!CHECK("GetExtensionEvents/list", JVMTI(GetExtensionEvents, &count, &events), "%s",
               event_flaw(events, count))) {
        blocked("SetExtensionEventCallback", "there is no list of events");
        return;
    }
    if (count == 0) {
        unsupported("SetExtensionEventCallback", "the VM has no extension event");
    } else {
        CHECK_ERROR("SetExtensionEventCallback/set",
                    set_each_callback(events, count, ignore_event));
        CHECK_ERROR("SetExtensionEventCallback/clear", set_each_callback(events, count, NULL));
    }
    free_extension_events(events, count);
}

ON_LOAD {
    REQUIRE(JVMTI(GetTimerInfo, &timer_at_load));
}
