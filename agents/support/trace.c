#include "support/trace.h"

#include <string.h>

#include "support/gate.h"

EventLog trace_log;
void (*after_traced_event)(jvmtiEvent event, jmethodID method, jlocation location);

// The arguments that all eight events have, or that GetFrameLocation gives for them.
typedef struct {
    jvmtiEvent event;
    jvmtiEnv *env;
    JNIEnv *jni;
    jthread thread;
    jmethodID method;
    jlocation location;
} Site;

static bool is_traced(JNIEnv *jni, jmethodID method) {
    jclass klass = NULL;
    if (JVMTI(GetMethodDeclaringClass, method, &klass)) return true; // so that a bad ID shows
    bool traced = strstr(class_name(klass).s, "$Traced");
    JNI(DeleteLocalRef, klass);
    return traced;
}

Text place_name(jmethodID method, jlocation location) {
    jboolean native = JNI_FALSE;
    JVMTI(IsMethodNative, method, &native);
    return native ? method_name(method)
                  : text("%s@%lld", method_name(method).s, (long long)location);
}

jvmtiFrameInfo top_frame(void) {
    jvmtiFrameInfo top = {NULL, -1};
    JVMTI(GetFrameLocation, NULL, 0, &top.method, &top.location);
    return top;
}

static void record(const Site *at, Text entry) {
    JNIEnv *jni = at->jni;
    Text thread = thread_name(jni, at->thread);
    if (strcmp(thread.s, "target") != 0) text_add(&entry, " ", "on %s", thread.s);
    jthread current = NULL;
    if (JVMTI(GetCurrentThread, &current) || !JNI(IsSameObject, current, at->thread))
        text_add(&entry, " ", "(not the current thread)");
    if (top_frame().method != at->method) text_add(&entry, " ", "(not the top frame)");
    log_add(&trace_log, "%s%s", at->env == jvmti ? "" : "second ", entry.s);
    if (after_traced_event) after_traced_event(at->event, at->method, at->location);
}

Text value_text(JNIEnv *jni, char type, jvalue value) {
    switch (type) {
    case 'Z': return text("%s", truth(value.z));
    case 'B': return text("%d", value.b);
    case 'C': return text("%d", value.c);
    case 'S': return text("%d", value.s);
    case 'I': return text("%d", (int)value.i);
    case 'J': return text("0x%llx", (long long)value.j);
    case 'F': return text("%.9g", (double)value.f);
    case 'D': return text("%.17g", value.d);
    case 'L':
    case '[': return object_name(jni, value.l);
    default: return text("<type %d>", type);
    }
}

char result_type(jmethodID method) {
    char *signature = NULL;
    if (JVMTI(GetMethodName, method, NULL, &signature, NULL)) return '?';
    const char *end = strchr(signature, ')');
    char type = '?';
    if (end) type = end[1];
    deallocate(signature);
    return type;
}

static Text own_name(jclass klass) {
    Text name = class_name(klass);
    const char *last = strrchr(name.s, '$');
    return last ? text("%s", last + 1) : name;
}

Text field_name(jclass klass, jfieldID field) {
    char *allocated = NULL;
    jvmtiError error = JVMTI(GetFieldName, klass, field, &allocated, NULL, NULL);
    Text name = error ? text("<%s>", error_name(error).s) : text("%s", allocated);
    deallocate(allocated);
    return name;
}

static Text field_use(const Site *at, jclass klass, jobject object, jfieldID field) {
    return text("%s.%s of %s %s", own_name(klass).s, field_name(klass, field).s,
                object_name(at->jni, object).s, place_name(at->method, at->location).s);
}

// A fixture's own exception has a label, which tells one instance from another.
static Text exception_name(JNIEnv *jni, jobject exception) {
    if (!is_instance(jni, exception, "gate/Trace$Thrown")) return object_name(jni, exception);
    return string_text(jni, object_field(jni, exception, "label", "Ljava/lang/String;"));
}

static void JNICALL on_step(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                            jlocation location) {
    Site at = {JVMTI_EVENT_SINGLE_STEP, env, jni, thread, method, location};
    if (is_traced(jni, method)) record(&at, text("step %s", place_name(method, location).s));
}

static void JNICALL on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                  jlocation location) {
    Site at = {JVMTI_EVENT_BREAKPOINT, env, jni, thread, method, location};
    if (is_traced(jni, method)) record(&at, text("break %s", place_name(method, location).s));
}

static void JNICALL on_entry(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method) {
    if (!is_traced(jni, method)) return;
    Site at = {JVMTI_EVENT_METHOD_ENTRY, env, jni, thread, method, top_frame().location};
    record(&at, text("entry %s", place_name(method, at.location).s));
}

static void JNICALL on_exit_method(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                   jboolean by_exception, jvalue result) {
    if (!is_traced(jni, method)) return;
    Site at = {JVMTI_EVENT_METHOD_EXIT, env, jni, thread, method, top_frame().location};
    Text entry = text("exit %s", place_name(method, at.location).s);
    char type = result_type(method);
    if (by_exception)
        entry = text("exit %s by exception", method_name(method).s);
    else if (type != 'V')
        text_add(&entry, " ", "%s", value_text(jni, type, result).s);
    record(&at, entry);
}

static void JNICALL on_exception(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                 jlocation location, jobject exception, jmethodID catch_method,
                                 jlocation catch_location) {
    if (!is_traced(jni, method)) return;
    Site at = {JVMTI_EVENT_EXCEPTION, env, jni, thread, method, location};
    Text catcher = text("nowhere@%lld", (long long)catch_location);
    if (catch_method)
        catcher = is_traced(jni, catch_method) ? place_name(catch_method, catch_location)
                                               : text("elsewhere");
    record(&at, text("throw %s %s to %s", exception_name(jni, exception).s,
                     place_name(method, location).s, catcher.s));
}

static void JNICALL on_catch(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                             jlocation location, jobject exception) {
    if (!is_traced(jni, method)) return;
    Site at = {JVMTI_EVENT_EXCEPTION_CATCH, env, jni, thread, method, location};
    record(&at,
           text("catch %s %s", exception_name(jni, exception).s, place_name(method, location).s));
}

static void JNICALL on_access(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                              jlocation location, jclass klass, jobject object, jfieldID field) {
    Site at = {JVMTI_EVENT_FIELD_ACCESS, env, jni, thread, method, location};
    if (is_traced(jni, method))
        record(&at, text("read %s", field_use(&at, klass, object, field).s));
}

static void JNICALL on_modification(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                    jlocation location, jclass klass, jobject object,
                                    jfieldID field, char type, jvalue value) {
    if (!is_traced(jni, method)) return;
    Site at = {JVMTI_EVENT_FIELD_MODIFICATION, env, jni, thread, method, location};
    record(&at, text("write %s %c %s", field_use(&at, klass, object, field).s, type,
                     value_text(jni, type, value).s));
}

static void set_callbacks(jvmtiEventCallbacks *callbacks) {
    callbacks->SingleStep = on_step;
    callbacks->Breakpoint = on_breakpoint;
    callbacks->MethodEntry = on_entry;
    callbacks->MethodExit = on_exit_method;
    callbacks->Exception = on_exception;
    callbacks->ExceptionCatch = on_catch;
    callbacks->FieldAccess = on_access;
    callbacks->FieldModification = on_modification;
}

void use_trace(void) {
    set_callbacks(&agent_callbacks);
    install_callbacks();
}

bool trace_second_environment(jvmtiEnv *env) {
    jvmtiEventCallbacks callbacks = {0};
    set_callbacks(&callbacks);
    return REQUIRE(CALL(env, SetEventCallbacks, &callbacks, (jint)sizeof callbacks));
}

jfieldID find_declared_field(jclass klass, const char *name) {
    jint count = 0;
    jfieldID *fields = NULL;
    if (!REQUIRE(JVMTI(GetClassFields, klass, &count, &fields))) return NULL;
    jfieldID found = NULL;
    for (jint i = 0; i < count && !found; i++)
        if (strcmp(field_name(klass, fields[i]).s, name) == 0) found = fields[i];
    deallocate((void *)fields);
    if (!found) blocked("", "%s has no field %s", class_name(klass).s, name);
    return found;
}

static jvmtiCapabilities capability_of(jint event) {
    return (jvmtiCapabilities){
        .can_generate_exception_events =
            event == JVMTI_EVENT_EXCEPTION || event == JVMTI_EVENT_EXCEPTION_CATCH,
        .can_generate_single_step_events = event == JVMTI_EVENT_SINGLE_STEP,
        .can_generate_breakpoint_events = event == JVMTI_EVENT_BREAKPOINT,
        .can_generate_field_access_events = event == JVMTI_EVENT_FIELD_ACCESS,
        .can_generate_field_modification_events = event == JVMTI_EVENT_FIELD_MODIFICATION,
        .can_generate_method_entry_events = event == JVMTI_EVENT_METHOD_ENTRY,
        .can_generate_method_exit_events = event == JVMTI_EVENT_METHOD_EXIT};
}

static bool has_event(jint event) {
    jvmtiCapabilities used = capability_of(event);
    return has_capabilities(&used);
}

NATIVE(jboolean, gate_Trace_has, jint event) {
    return has_event(event);
}

NATIVE(jboolean, gate_Trace_holds, jstring id, jint event) {
    jvmtiCapabilities used = capability_of(event);
    return holds_capabilities(string_text(jni, id).s, &used);
}

NATIVE(jboolean, gate_Trace_begin, jstring id) {
    jvmtiJlocationFormat format = JVMTI_JLOCATION_OTHER;
    if (!REQUIRE(JVMTI(GetJLocationFormat, &format))) return false;
    if (format != JVMTI_JLOCATION_JVMBCI) {
        unsupported("", "needs locations that are bytecode indices");
        return false;
    }
    log_take(&trace_log);
    return check_begin("%s", string_text(jni, id).s);
}

NATIVE(void, gate_Trace_finish) {
    check_result("%s", log_take(&trace_log).s);
}

NATIVE(jint, gate_Trace_discardLog) {
    int count = log_count(&trace_log);
    log_take(&trace_log);
    return count;
}

NATIVE(void, gate_Trace_excuseSteps, jstring id) {
    unsupported(string_text(jni, id).s, "needs a VM on which each instruction is a location");
}

NATIVE(void, gate_Trace_setMode, jboolean enabled, jint event, jthread thread) {
    if (!has_event(event)) return;
    jvmtiError error = JVMTI(SetEventNotificationMode, enabled ? JVMTI_ENABLE : JVMTI_DISABLE,
                             (jvmtiEvent)event, thread);
    if (error) log_add(&trace_log, "<SetEventNotificationMode gave %s>", error_name(error).s);
}

NATIVE(void, gate_Trace_breakpoint, jboolean set, jclass holder, jstring name, jlong location) {
    if (!has_event(JVMTI_EVENT_BREAKPOINT)) return;
    jmethodID method = find_method(holder, string_text(jni, name).s);
    if (method && set) REQUIRE(JVMTI(SetBreakpoint, method, location));
    if (method && !set) REQUIRE(JVMTI(ClearBreakpoint, method, location));
}

NATIVE(void, gate_Trace_watch, jclass holder, jstring name) {
    jfieldID field = find_declared_field(holder, string_text(jni, name).s);
    if (!field) return;
    if (has_event(JVMTI_EVENT_FIELD_ACCESS)) REQUIRE(JVMTI(SetFieldAccessWatch, holder, field));
    if (has_event(JVMTI_EVENT_FIELD_MODIFICATION))
        REQUIRE(JVMTI(SetFieldModificationWatch, holder, field));
}
