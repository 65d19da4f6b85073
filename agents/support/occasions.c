#include "support/occasions.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/gate.h"
#include "support/trace.h"

jvmtiEvent occasion_event;

static OccasionHandlers handlers;
static Text subject;
static jclass operations, box;
static jmethodID operation_methods[64];
static int operation_count;
static jvmtiFrameInfo breakpoint;
static jfieldID watched;

static atomic_bool in_trial, is_on, is_requested, has_come;
// A callback pins a virtual thread, so it ends on the pthread on which it began.
static _Thread_local bool in_occasion;

bool is_in_occasion(void) {
    return in_occasion;
}

bool is_operation(jmethodID method) {
    for (int i = 0; i < operation_count; i++)
        if (operation_methods[i] == method) return true;
    return false;
}

bool is_enabled_globally(jvmtiEvent kind) {
    return kind == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK || kind == JVMTI_EVENT_NATIVE_METHOD_BIND ||
           kind == JVMTI_EVENT_RESOURCE_EXHAUSTED || kind == JVMTI_EVENT_THREAD_START ||
           kind == JVMTI_EVENT_VIRTUAL_THREAD_START || kind == JVMTI_EVENT_VM_OBJECT_ALLOC ||
           kind == JVMTI_EVENT_SAMPLED_OBJECT_ALLOC;
}

bool is_end_of_thread(jvmtiEvent kind) {
    return kind == JVMTI_EVENT_THREAD_END || kind == JVMTI_EVENT_VIRTUAL_THREAD_END;
}

// A VM may take a while to forget what a dead thread had enabled, which would reach the next trial.
static void disable_for_caller(void) {
    jthread self = NULL;
    if (!is_enabled_globally(occasion_event) && REQUIRE(JVMTI(GetCurrentThread, &self)))
        disable_event(occasion_event, self);
}

static bool is_the_occasion(const Event *event) {
    if (!in_trial || in_occasion || event->kind != occasion_event) return false;
    if (event->method && event->kind != JVMTI_EVENT_NATIVE_METHOD_BIND &&
        !is_operation(event->method))
        return false;
    return strcmp(event_subject(event).s, subject.s) == 0;
}

static void on_event(const Event *event) {
    if (is_the_occasion(event)) {
        in_occasion = true;
        handlers.on_occasion(event);
        in_occasion = false;
        if (is_end_of_thread(event->kind)) disable_for_caller();
        has_come = true;
    } else if (handlers.on_other) {
        handlers.on_other(event);
    }
}

void use_occasions(const OccasionHandlers *chosen) {
    handlers = *chosen;
    use_any_event(on_event);
}

static void set_request(bool wanted) {
    if (atomic_exchange(&is_requested, wanted) == wanted) return;
    if (occasion_event == JVMTI_EVENT_BREAKPOINT) {
        REQUIRE(wanted ? JVMTI(SetBreakpoint, breakpoint.method, breakpoint.location)
                       : JVMTI(ClearBreakpoint, breakpoint.method, breakpoint.location));
    } else if (occasion_event == JVMTI_EVENT_FIELD_ACCESS) {
        REQUIRE(wanted ? JVMTI(SetFieldAccessWatch, box, watched)
                       : JVMTI(ClearFieldAccessWatch, box, watched));
    } else if (occasion_event == JVMTI_EVENT_FIELD_MODIFICATION) {
        REQUIRE(wanted ? JVMTI(SetFieldModificationWatch, box, watched)
                       : JVMTI(ClearFieldModificationWatch, box, watched));
    }
}

void switch_occasion(jvmtiEventMode mode, jthread thread) {
    if (mode == JVMTI_ENABLE) set_request(true);
    is_on = mode == JVMTI_ENABLE;
    // Each time, since a VM may stop sampling when the event is disabled.
    if (is_on && occasion_event == JVMTI_EVENT_SAMPLED_OBJECT_ALLOC)
        REQUIRE(JVMTI(SetHeapSamplingInterval, 0));
    REQUIRE(JVMTI(SetEventNotificationMode, mode, occasion_event,
                  is_enabled_globally(occasion_event) ? NULL : thread));
}

void withdraw_occasion(void) {
    set_request(false);
}

// A class has no methods or fields to list until it is prepared, which looking one up ensures.
static bool find_members(JNIEnv *jni, jclass operations_class, jclass box_class) {
    JNI(GetStaticFieldID, box_class, "realField", "D");
    if (!no_exception(jni)) return false;
    JNI(GetStaticFieldID, operations_class, "LOCK", "Ljava/lang/Object;");
    jint count = 0;
    jmethodID *methods = NULL;
    if (!no_exception(jni) || !REQUIRE(JVMTI(GetClassMethods, operations_class, &count, &methods)))
        return false;
    if (count > COUNT_OF(operation_methods)) abort();
    for (operation_count = 0; operation_count < count; operation_count++)
        operation_methods[operation_count] = methods[operation_count];
    deallocate((void *)methods);
    operations = JNI(NewGlobalRef, operations_class);
    box = JNI(NewGlobalRef, box_class);
    return true;
}

static bool locations_are_indices(void) {
    jvmtiJlocationFormat format = JVMTI_JLOCATION_OTHER;
    if (!REQUIRE(JVMTI(GetJLocationFormat, &format))) return false;
    if (format != JVMTI_JLOCATION_JVMBCI)
        unsupported("", "needs locations that are bytecode indices");
    return format == JVMTI_JLOCATION_JVMBCI;
}

NATIVE(jboolean, gate_Occasion_select, jstring event, jstring its_subject, jclass operations_class,
       jclass box_class) {
    occasion_event = event_named(string_text(jni, event).s);
    subject = string_text(jni, its_subject);
    if (!holds_event("", occasion_event) || !locations_are_indices()) return false;
    if (!find_members(jni, operations_class, box_class)) return false;
    switch (occasion_event) {
    case JVMTI_EVENT_BREAKPOINT: {
        int length = (int)strcspn(subject.s, "@");
        breakpoint.method = find_method(operations, text("%.*s", length, subject.s).s);
        breakpoint.location = strtol(subject.s + length + 1, NULL, 10);
        return breakpoint.method != NULL;
    }
    case JVMTI_EVENT_FIELD_ACCESS:
    case JVMTI_EVENT_FIELD_MODIFICATION:
        watched = find_declared_field(box, subject.s);
        return watched != NULL;
    default: return true;
    }
}

NATIVE(void, gate_Occasion_deselect) {
    if (operations) JNI(DeleteGlobalRef, operations);
    if (box) JNI(DeleteGlobalRef, box);
    operations = box = NULL;
}

NATIVE(jboolean, gate_Occasion_begin, jstring name) {
    if (!check_begin("%s", string_text(jni, name).s)) return false;
    has_come = false;
    in_trial = true;
    if (handlers.begin) handlers.begin();
    return true;
}

NATIVE(void, gate_Occasion_retire) {
    if (in_trial && !is_end_of_thread(occasion_event)) disable_for_caller();
}

NATIVE(void, gate_Occasion_finish, jstring result) {
    // Java may show a thread as ended a moment before its last event.
    if (is_on && is_end_of_thread(occasion_event)) WAIT_UNTIL(has_come);
    switch_occasion(JVMTI_DISABLE, NULL);
    set_request(false);
    in_trial = false;
    check_result("%s", string_text(jni, result).s);
}

NATIVE(jboolean, gate_Occasion_hasCome) {
    return has_come;
}

NATIVE(jboolean, gate_Occasion_isAwaited) {
    return occasion_event == JVMTI_EVENT_MONITOR_CONTENDED_ENTER && is_on && !has_come;
}

static bool reach_point(JNIEnv *jni) {
    if (!in_trial) return true;
    if (occasion_event == JVMTI_EVENT_FRAME_POP) {
        jint depth = find_frame(NULL, subject.s);
        if (depth >= 0) REQUIRE(need_frame("", JVMTI(NotifyFramePop, NULL, depth)));
    }
    return !handlers.at_switching_point || handlers.at_switching_point(jni);
}

NATIVE(jboolean, gate_Occasion_reachPoint) {
    return reach_point(jni);
}

// The switching point, as native code passes it. If the agent deals with it, no Java code runs
// between the switch and the event.
static void pass(JNIEnv *jni) {
    if (reach_point(jni)) return;
    jclass occasion = JNI(FindClass, "gate/Occasion");
    if (!no_exception(jni)) return;
    jmethodID leave = JNI(GetStaticMethodID, occasion, "leaveToDirector", "()V");
    if (no_exception(jni)) JNI(CallStaticVoidMethod, occasion, leave);
    no_exception(jni);
}

static void pass_in(JNIEnv *jni, const char *method) {
    if (strcmp(subject.s, method) == 0) pass(jni);
}

// The native methods of gate.Operations.

#define OPERATION_SIGNATURE "(JDLjava/lang/Object;)Ljava/lang/String;"

NATIVE(jobject, gate_Operations_nativeTakes, jlong wide, jdouble real, jobject cargo) {
    jmethodID show = JNI(GetStaticMethodID, klass, "show", OPERATION_SIGNATURE);
    return show ? JNI(CallStaticObjectMethod, klass, show, wide, real, cargo) : NULL;
}

NATIVE(jobject, gate_Operations_nativeCalls, jlong wide, jdouble real, jobject cargo) {
    jmethodID takes = JNI(GetStaticMethodID, klass, "takes", OPERATION_SIGNATURE);
    if (!takes) return NULL;
    pass(jni);
    return JNI(CallStaticObjectMethod, klass, takes, wide, real, cargo);
}

NATIVE(jlong, gate_Operations_nativeLong, jlong wide) {
    pass_in(jni, "nativeLong");
    return wide;
}

NATIVE(jdouble, gate_Operations_nativeDouble, jdouble real) {
    pass_in(jni, "nativeDouble");
    return real;
}

NATIVE(jobject, gate_Operations_nativeObject, jobject cargo) {
    pass_in(jni, "nativeObject");
    return JNI(NewLocalRef, cargo);
}

NATIVE(jlong, gate_Operations_nativeFails, jthrowable parcel, jlong wide) {
    pass(jni);
    JNI(Throw, parcel);
    return wide;
}

NATIVE(void, gate_Operations_nativePass) {
    pass(jni);
}

NATIVE(jobject, gate_Operations_nativeReads, jobject holder) {
    pass(jni);
    return JNI(GetObjectField, holder, watched);
}

NATIVE(void, gate_Operations_nativeWrites, jobject holder, jlong wide, jdouble real,
       jobject cargo) {
    jfieldID wide_field = find_declared_field(box, "wideField");
    jfieldID real_field = find_declared_field(box, "realField");
    jfieldID object_field = find_declared_field(box, "objectField");
    if (!wide_field || !real_field || !object_field) return;
    pass(jni);
    JNI(SetLongField, holder, wide_field, wide);
    JNI(SetStaticDoubleField, box, real_field, real);
    JNI(SetObjectField, holder, object_field, cargo);
}

NATIVE(jlong, gate_Unbound_bound, jlong wide) {
    return wide;
}

NATIVE(void, gate_Operations_nativeRegisters, jclass unbound) {
    JNINativeMethod method = {"bound", "(J)J", (void *)Java_gate_Unbound_bound};
    pass(jni);
    JNI(RegisterNatives, unbound, &method, 1);
}

NATIVE(void, gate_Occasion_unbind, jclass holder) {
    JNI(UnregisterNatives, holder);
}
