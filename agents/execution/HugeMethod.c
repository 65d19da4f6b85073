// Locations that do not fit into 15 bits. A result names the instruction that is at one.
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

#include "support/gate.h"

static const struct {
    const char *name;
    jvmtiEvent event;
    jvmtiCapabilities needs;
} events[] = {
    {"FieldAccess", JVMTI_EVENT_FIELD_ACCESS, {.can_generate_field_access_events = 1}},
    {"FieldModification",
     JVMTI_EVENT_FIELD_MODIFICATION,
     {.can_generate_field_modification_events = 1}},
    {"Exception", JVMTI_EVENT_EXCEPTION, {.can_generate_exception_events = 1}},
    {"ExceptionCatch", JVMTI_EVENT_EXCEPTION_CATCH, {.can_generate_exception_events = 1}},
    {"Breakpoint", JVMTI_EVENT_BREAKPOINT, {.can_generate_breakpoint_events = 1}},
    {"SingleStep", JVMTI_EVENT_SINGLE_STEP, {.can_generate_single_step_events = 1}},
};
enum { ACCESS, MODIFICATION, THROW, CATCH, BREAKPOINT, STEP };

static jmethodID huge;
static unsigned char code[UINT16_MAX];
static jint code_length;
static bool has_breakpoint;
static EventLog logs[STEP];
static atomic_int far_steps, steps_outside;

static Text place(jmethodID method, jlocation location) {
    static const char *const names[UINT8_MAX + 1] = {[0x4d] = "astore_2",     [0xb1] = "return",
                                                     [0xb2] = "getstatic",    [0xb3] = "putstatic",
                                                     [0xb8] = "invokestatic", [0xbf] = "athrow"};
    if (method != huge) return text("in %s", method_name(method).s);
    if (location <= INT16_MAX || location >= code_length)
        return text("at %lld", (long long)location);
    return text("a far %s", names[code[location]] ? names[code[location]] : "other byte");
}

#define EVENT_PARAMETERS                                                               \
    jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED, jmethodID method, \
        jlocation location
#define FIELD_PARAMETERS jclass holder UNUSED, jobject object UNUSED, jfieldID field UNUSED

static void JNICALL on_access(EVENT_PARAMETERS, FIELD_PARAMETERS) {
    log_add(&logs[ACCESS], "%s", place(method, location).s);
}

static void JNICALL on_modification(EVENT_PARAMETERS, FIELD_PARAMETERS, char type UNUSED,
                                    jvalue value UNUSED) {
    log_add(&logs[MODIFICATION], "%s", place(method, location).s);
}

static void JNICALL on_exception(EVENT_PARAMETERS, jobject exception UNUSED, jmethodID catcher,
                                 jlocation catch_location) {
    if (method == huge)
        log_add(&logs[THROW], "%s, caught at %s", place(method, location).s,
                place(catcher, catch_location).s);
}

static void JNICALL on_catch(EVENT_PARAMETERS, jobject exception UNUSED) {
    if (method == huge) log_add(&logs[CATCH], "%s", place(method, location).s);
}

static void JNICALL on_breakpoint(EVENT_PARAMETERS) {
    log_add(&logs[BREAKPOINT], "%s", place(method, location).s);
}

// The last instruction has one byte, so a step that is off by any amount there leaves the code.
static void JNICALL on_step(EVENT_PARAMETERS) {
    far_steps += method == huge && location > INT16_MAX;
    steps_outside += method == huge && (location < 0 || location >= code_length);
}

static bool read_code(jclass fixture) {
    unsigned char *bytes = NULL;
    if (code_length) return true;
    huge = find_method(fixture, "huge");
    if (!huge || !REQUIRE(JVMTI(GetBytecodes, huge, &code_length, &bytes))) return false;
    memcpy(code, bytes, code_length < UINT16_MAX ? (size_t)code_length : sizeof code);
    deallocate(bytes);
    return true;
}

static jlocation last_line(jvmtiLineNumberEntry *table, jint count) {
    jlocation last = -1;
    for (jint i = 0; i < count; i++)
        if (table[i].start_location > last) last = table[i].start_location;
    deallocate(table);
    return last;
}

static jlocation end_of_last_variable(jvmtiLocalVariableEntry *table, jint count) {
    jlocation end = -1;
    for (jint i = 0; i < count; i++) {
        if (strcmp(table[i].name, "last") == 0) end = table[i].start_location + table[i].length - 1;
        deallocate(table[i].name);
        deallocate(table[i].signature);
        deallocate(table[i].generic_signature);
    }
    deallocate(table);
    return end;
}

NATIVE(void, HugeMethod_checkTables) {
    jlocation start = 0, end = 0;
    jint count = 0;
    jvmtiLineNumberEntry *lines = NULL;
    jvmtiLocalVariableEntry *variables = NULL;
    if (!read_code(klass)) return;
    CHECK("GetMethodLocation", JVMTI(GetMethodLocation, huge, &start, &end), "ends with %s",
          place(huge, end).s);
    if (HOLDS("GetLineNumberTable", .can_get_line_numbers = 1))
        CHECK("GetLineNumberTable", JVMTI(GetLineNumberTable, huge, &count, &lines), "ends with %s",
              place(huge, last_line(lines, count)).s);
    if (HOLDS("GetLocalVariableTable", .can_access_local_variables = 1))
        CHECK("GetLocalVariableTable", JVMTI(GetLocalVariableTable, huge, &count, &variables),
              "ends with %s", place(huge, end_of_last_variable(variables, count)).s);
}

static Text caller_in(JNIEnv *jni, jvmtiStackInfo *stacks, jint count) {
    Text found = text("no such frame");
    for (jint i = 0; i < count; i++) {
        const jvmtiFrameInfo *frames = stacks[i].frame_buffer;
        if (stacks[i].frame_count == 2 && frames[1].method == huge)
            found = place(huge, frames[1].location);
        JNI(DeleteLocalRef, stacks[i].thread);
    }
    deallocate(stacks);
    return found;
}

NATIVE(void, HugeMethod_checkFrames) {
    jvmtiFrameInfo frame = {0};
    jvmtiStackInfo *stacks = NULL;
    jthread self = NULL;
    jint count = 0;
    CHECK("GetFrameLocation", JVMTI(GetFrameLocation, NULL, 1, &frame.method, &frame.location),
          "%s", place(frame.method, frame.location).s);
    CHECK("GetStackTrace", JVMTI(GetStackTrace, NULL, 1, 1, &frame, &count), "%s",
          place(frame.method, frame.location).s);
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    CHECK("GetThreadListStackTraces", JVMTI(GetThreadListStackTraces, 1, &self, 2, &stacks), "%s",
          caller_in(jni, stacks, 1).s);
    CHECK("GetAllStackTraces", JVMTI(GetAllStackTraces, 2, &stacks, &count), "%s",
          caller_in(jni, stacks, count).s);
}

static bool watch_field(JNIEnv *jni, jclass fixture) {
    static bool is_watched;
    if (is_watched) return true;
    jfieldID field = JNI(GetStaticFieldID, fixture, "watched", "I");
    is_watched = no_exception(jni) &&
                 (!has_capabilities(&events[ACCESS].needs) ||
                  REQUIRE(JVMTI(SetFieldAccessWatch, fixture, field))) &&
                 (!has_capabilities(&events[MODIFICATION].needs) ||
                  REQUIRE(JVMTI(SetFieldModificationWatch, fixture, field)));
    return is_watched;
}

NATIVE(jboolean, HugeMethod_watch) {
    jthread self = NULL;
    if (!read_code(klass) || !watch_field(jni, klass) || !REQUIRE(JVMTI(GetCurrentThread, &self)))
        return false;
    far_steps = steps_outside = 0;
    for (int i = 0; i < COUNT_OF(events); i++) {
        if (i < STEP) log_take(&logs[i]);
        if (holds_capabilities(events[i].name, &events[i].needs) &&
            !REQUIRE(enable_event(events[i].event, self)))
            return false;
    }
    IN_SEQUENCE("Breakpoint");
    if (has_breakpoint)
        blocked("Breakpoint/SetBreakpoint", "the earlier breakpoint was not cleared");
    else
        has_breakpoint =
            CHECK_ERROR("Breakpoint/SetBreakpoint", JVMTI(SetBreakpoint, huge, code_length - 1));
    return true;
}

NATIVE(void, HugeMethod_checkEventsAndClear) {
    for (int i = 0; i < STEP; i++) {
        Text seen = log_take(&logs[i]);
        OBSERVE(ID("%s/place", events[i].name), "%s", seen.s);
    }
    OBSERVE("SingleStep/place", "%s, %d outside the code",
            far_steps ? "some far steps" : "no far step", steps_outside);
    if (CHECK_ERROR("Breakpoint/ClearBreakpoint", JVMTI(ClearBreakpoint, huge, code_length - 1)))
        has_breakpoint = false;
}

NATIVE(void, HugeMethod_checkCleared) {
    OBSERVE("Breakpoint/ClearBreakpoint/events", "%s", log_take(&logs[BREAKPOINT]).s);
}

ON_LOAD {
    if (!NEED(.can_get_bytecodes = 1)) return;
    WANT(.can_get_line_numbers = 1, .can_access_local_variables = 1);
    for (int i = 0; i < COUNT_OF(events); i++)
        add_available(jvmti, &events[i].needs);
    ON_EVENT(FieldAccess, on_access);
    ON_EVENT(FieldModification, on_modification);
    ON_EVENT(Exception, on_exception);
    ON_EVENT(ExceptionCatch, on_catch);
    ON_EVENT(Breakpoint, on_breakpoint);
    ON_EVENT(SingleStep, on_step);
}
