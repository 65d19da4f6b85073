// Each event is marked with the lap that it came in, so a late one that is lost or repeated shows.
#include <string.h>

#include "support/gate.h"
#include "support/roll.h"

static const struct {
    const char *name;
    jvmtiEvent event;
    jvmtiCapabilities needs;
} events[] = {
    {"MethodEntry", JVMTI_EVENT_METHOD_ENTRY, {.can_generate_method_entry_events = 1}},
    {"MethodExit", JVMTI_EVENT_METHOD_EXIT, {.can_generate_method_exit_events = 1}},
    {"FramePop", JVMTI_EVENT_FRAME_POP, {.can_generate_frame_pop_events = 1}},
    {"SingleStep", JVMTI_EVENT_SINGLE_STEP, {.can_generate_single_step_events = 1}},
    {"Breakpoint", JVMTI_EVENT_BREAKPOINT, {.can_generate_breakpoint_events = 1}},
    {"FieldAccess", JVMTI_EVENT_FIELD_ACCESS, {.can_generate_field_access_events = 1}},
    {"FieldModification",
     JVMTI_EVENT_FIELD_MODIFICATION,
     {.can_generate_field_modification_events = 1}},
    {"Exception", JVMTI_EVENT_EXCEPTION, {.can_generate_exception_events = 1}},
    {"ExceptionCatch", JVMTI_EVENT_EXCEPTION_CATCH, {.can_generate_exception_events = 1}},
    {"NativeMethodBind",
     JVMTI_EVENT_NATIVE_METHOD_BIND,
     {.can_generate_native_method_bind_events = 1}},
    {"VMObjectAlloc", JVMTI_EVENT_VM_OBJECT_ALLOC, {.can_generate_vm_object_alloc_events = 1}},
};
enum { ENTRY, EXIT, POP, STEP, BREAKPOINT, ACCESS, MODIFICATION, THROW, CATCH, BIND, ALLOCATION };

static Roll rolls[COUNT_OF(events)];
static _Atomic(jmethodID) subject, rebound;
static atomic_int lap;

static bool has(int kind) {
    return has_capabilities(&events[kind].needs);
}

static void mark(int kind, jmethodID method) {
    if (method == (kind == BIND ? rebound : subject)) roll_mark(&rolls[kind], lap);
}

#define IN_METHOD jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED, jmethodID method
#define AT_LOCATION IN_METHOD, jlocation location UNUSED
#define OF_FIELD AT_LOCATION, jclass holder UNUSED, jobject object UNUSED, jfieldID field UNUSED

static void JNICALL on_entry(IN_METHOD) {
    mark(ENTRY, method);
}

static void JNICALL on_exit_of(IN_METHOD, jboolean by_exception UNUSED, jvalue result UNUSED) {
    mark(EXIT, method);
}

static void JNICALL on_pop(IN_METHOD, jboolean by_exception UNUSED) {
    mark(POP, method);
}

static void JNICALL on_step(IN_METHOD, jlocation location) {
    if (location == 0) mark(STEP, method);
}

static void JNICALL on_breakpoint(AT_LOCATION) {
    mark(BREAKPOINT, method);
}

static void JNICALL on_access(OF_FIELD) {
    mark(ACCESS, method);
}

static void JNICALL on_modification(OF_FIELD, char type UNUSED, jvalue value UNUSED) {
    mark(MODIFICATION, method);
}

static void JNICALL on_exception(AT_LOCATION, jobject exception UNUSED, jmethodID catcher UNUSED,
                                 jlocation catch_location UNUSED) {
    mark(THROW, method);
}

static void JNICALL on_catch(AT_LOCATION, jobject exception UNUSED) {
    mark(CATCH, method);
}

static void JNICALL on_bind(IN_METHOD, void *address UNUSED, void **new_address UNUSED) {
    mark(BIND, method);
}

static void JNICALL on_allocation(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                  jobject object UNUSED, jclass type, jlong size UNUSED) {
    if (strcmp(class_name(type).s, "[[LManyEvents;") == 0) roll_mark(&rolls[ALLOCATION], lap);
}

static bool set_traps(JNIEnv *jni, jclass fixture) {
    jfieldID field = JNI(GetStaticFieldID, fixture, "watched", "I");
    if (!no_exception(jni)) return false;
    rebound = find_method(fixture, "rebound");
    subject = find_method(fixture, "subject");
    return subject && (!has(BREAKPOINT) || REQUIRE(JVMTI(SetBreakpoint, subject, 0))) &&
           (!has(ACCESS) || REQUIRE(JVMTI(SetFieldAccessWatch, fixture, field))) &&
           (!has(MODIFICATION) || REQUIRE(JVMTI(SetFieldModificationWatch, fixture, field)));
}

NATIVE(jboolean, ManyEvents_watch) {
    jthread self = NULL;
    if (!(subject || set_traps(jni, klass)) || !REQUIRE(JVMTI(GetCurrentThread, &self)))
        return false;
    for (int kind = 0; kind < COUNT_OF(events); kind++) {
        roll_take(&rolls[kind]);
        if (holds_capabilities(events[kind].name, &events[kind].needs) &&
            !REQUIRE(enable_event(events[kind].event, kind >= BIND ? NULL : self)))
            return false;
    }
    return true;
}

NATIVE(void, ManyEvents_beginLap, jint number) {
    lap = number;
}

// `rebound` is never called. Its code differs each time, since a VM need not bind to the same
// again.
NATIVE(void, ManyEvents_askForPopAndRebind) {
    static char addresses[2];
    if (has(POP)) REQUIRE(need_frame("", JVMTI(NotifyFramePop, NULL, 1)));
    JNI(RegisterNatives, klass, &(JNINativeMethod){"rebound", "()V", &addresses[lap % 2]}, 1);
    no_exception(jni);
}

NATIVE(void, ManyEvents_check) {
    for (int kind = 0; kind < COUNT_OF(events); kind++)
        OBSERVE(events[kind].name, "%s", roll_take(&rolls[kind]).s);
}

ON_LOAD {
    for (int kind = 0; kind < COUNT_OF(events); kind++)
        add_available(jvmti, &events[kind].needs);
    ON_EVENT(MethodEntry, on_entry);
    ON_EVENT(MethodExit, on_exit_of);
    ON_EVENT(FramePop, on_pop);
    ON_EVENT(SingleStep, on_step);
    ON_EVENT(Breakpoint, on_breakpoint);
    ON_EVENT(FieldAccess, on_access);
    ON_EVENT(FieldModification, on_modification);
    ON_EVENT(Exception, on_exception);
    ON_EVENT(ExceptionCatch, on_catch);
    ON_EVENT(NativeMethodBind, on_bind);
    ON_EVENT(VMObjectAlloc, on_allocation);
}
