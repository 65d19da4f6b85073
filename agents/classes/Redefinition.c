#include "classes/replacer.h"

#define SUBJECT_NAME "lab/Versioned"
#define INSTANCE_TAG 0x1122334455667788LL

static EventLog events;
static jmethodID label_id;
static jfieldID own_id;

// The first changes from version to version, and the second does not.
static const char *const stops[] = {"label", "steady"};

NATIVE(void, Redefinition_rememberIds, jobject subject) {
    jclass type = JNI(GetObjectClass, subject);
    label_id = find_method(type, "label");
    own_id = JNI(GetFieldID, type, "own", "J");
    if (no_exception(jni)) JNI(SetLongField, subject, own_id, 42);
}

NATIVE(void, Redefinition_useRememberedIds, jobject subject) {
    if (!label_id || !own_id) return;
    jclass type = JNI(GetObjectClass, subject);
    OBSERVE("listed-id", "%s", find_method(type, "label") == label_id ? "same" : "new");
    if (check_begin("called")) {
        jstring label = JNI(CallObjectMethod, subject, label_id);
        check_result("%s", no_exception(jni) ? string_text(jni, label).s : "an exception");
    }
    OBSERVE("field", "%lld", (long long)JNI(GetLongField, subject, own_id));
}

static Text take_first_variable(jvmtiLocalVariableEntry *table, jint count) {
    Text first = text("none");
    for (jint i = count; i-- > 0;) {
        first = text("%s for %d", returned_text(table[i].name).s, table[i].length);
        deallocate(table[i].signature);
        deallocate(table[i].generic_signature);
    }
    deallocate(table);
    return first;
}

static void read_code_attributes(jmethodID method) {
    jint number = 0;
    CHECK("GetMaxLocals", JVMTI(GetMaxLocals, method, &number), "%d", number);
    jlocation start = 0;
    jlocation end = 0;
    CHECK("GetMethodLocation", JVMTI(GetMethodLocation, method, &start, &end), "%lld to %lld",
          (long long)start, (long long)end);
    jvmtiLineNumberEntry *lines = NULL;
    if (HOLDS("GetLineNumberTable", .can_get_line_numbers = 1))
        CHECK("GetLineNumberTable", JVMTI(GetLineNumberTable, method, &number, &lines), "%s",
              take_lines(lines, number).s);
    jvmtiLocalVariableEntry *variables = NULL;
    if (HOLDS("GetLocalVariableTable", .can_access_local_variables = 1))
        CHECK("GetLocalVariableTable", JVMTI(GetLocalVariableTable, method, &number, &variables),
              "%s", take_first_variable(variables, number).s);
}

NATIVE(void, Redefinition_readAttributes, jclass type) {
    char *string = not_set;
    CHECK("GetClassSignature", JVMTI(GetClassSignature, type, NULL, &string), "%s",
          returned_text(string).s);
    if (HOLDS("GetSourceFileName", .can_get_source_file_name = 1))
        CHECK("GetSourceFileName", JVMTI(GetSourceFileName, type, &string), "%s",
              returned_text(string).s);
    if (HOLDS("GetSourceDebugExtension", .can_get_source_debug_extension = 1))
        CHECK("GetSourceDebugExtension", JVMTI(GetSourceDebugExtension, type, &string), "%s",
              returned_text(string).s);
    jint minor = -1;
    jint major = -1;
    CHECK("GetClassVersionNumbers", JVMTI(GetClassVersionNumbers, type, &minor, &major), "%d.%d",
          major, minor);
    jmethodID method = find_method(type, "label");
    if (method) read_code_attributes(method);
}

NATIVE(jboolean, Redefinition_tag, jobject object) {
    return HOLDS("", .can_tag_objects = 1) && REQUIRE(JVMTI(SetTag, object, INSTANCE_TAG));
}

NATIVE(void, Redefinition_readTag, jobject object) {
    jlong tag = 0;
    CHECK("tag", JVMTI(GetTag, object, &tag), "%llx", (long long)tag);
}

NATIVE(jboolean, Redefinition_setBreakpoints, jclass type) {
    if (!HOLDS("", .can_generate_breakpoint_events = 1)) return false;
    for (int i = 0; i < COUNT_OF(stops); i++) {
        jmethodID method = find_method(type, stops[i]);
        if (!method || !REQUIRE(JVMTI(SetBreakpoint, method, 0))) return false;
    }
    return REQUIRE(enable_event(JVMTI_EVENT_BREAKPOINT, NULL));
}

NATIVE(void, Redefinition_clearBreakpoints, jclass type) {
    for (int i = 0; i < COUNT_OF(stops); i++) {
        jmethodID method = find_method(type, stops[i]);
        if (method) CHECK_ERROR(ID("clear-%s", stops[i]), JVMTI(ClearBreakpoint, method, 0));
    }
}

static void JNICALL on_breakpoint(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                  jmethodID method, jlocation location UNUSED) {
    log_add(&events, "%s", method_name(method).s);
}

static void JNICALL on_load_of(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                               jclass type) {
    if (strcmp(class_name(type).s, SUBJECT_NAME) == 0) log_add(&events, "load");
}

static void JNICALL on_prepare(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                               jclass type) {
    if (strcmp(class_name(type).s, SUBJECT_NAME) == 0) log_add(&events, "prepare");
}

NATIVE(void, Redefinition_watchClassEvents, jboolean on) {
    jvmtiEventMode mode = on ? JVMTI_ENABLE : JVMTI_DISABLE;
    REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_LOAD, NULL));
    REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_CLASS_PREPARE, NULL));
}

NATIVE(jstring, Redefinition_takeEvents) {
    return JNI(NewStringUTF, log_take(&events).s);
}

ON_LOAD {
    WANT(.can_get_source_file_name = 1, .can_get_source_debug_extension = 1,
         .can_get_line_numbers = 1, .can_access_local_variables = 1, .can_tag_objects = 1,
         .can_generate_breakpoint_events = 1);
    use_replacer();
    ON_EVENT(Breakpoint, on_breakpoint);
    ON_EVENT(ClassLoad, on_load_of);
    ON_EVENT(ClassPrepare, on_prepare);
}
