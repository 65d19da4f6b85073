#include "support/any_event.h"

#include <stdlib.h>
#include <string.h>

#include "support/gate.h"
#include "support/trace.h"

static void (*handle)(const Event *event);
// Reading a watched field for event_text raises an event, which is of no interest.
static _Thread_local bool is_describing;

static void dispatch(const Event *event) {
    JNIEnv *jni = event->jni;
    if (!jni || is_describing) return;
    jthrowable pending = JNI(ExceptionOccurred);
    if (pending) JNI(ExceptionClear);
    handle(event);
    if (pending) JNI(Throw, pending);
}

#define DISPATCH(KIND, ...) dispatch(&(Event){JVMTI_EVENT_##KIND, env, jni, __VA_ARGS__})

static void JNICALL on_thread_start(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    DISPATCH(THREAD_START, .thread = thread);
}

static void JNICALL on_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    DISPATCH(THREAD_END, .thread = thread);
}

static void JNICALL on_virtual_start(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    DISPATCH(VIRTUAL_THREAD_START, .thread = thread);
}

static void JNICALL on_virtual_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    DISPATCH(VIRTUAL_THREAD_END, .thread = thread);
}

static void JNICALL on_class_file(jvmtiEnv *env, JNIEnv *jni, jclass replaced, jobject loader,
                                  const char *name, jobject domain, jint length,
                                  const unsigned char *bytes, jint *new_length UNUSED,
                                  unsigned char **new_bytes UNUSED) {
    DISPATCH(CLASS_FILE_LOAD_HOOK, .klass = replaced, .object = loader, .name = name,
             .domain = domain, .number = length, .data = bytes);
}

static void JNICALL on_class_load(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass klass) {
    DISPATCH(CLASS_LOAD, .thread = thread, .klass = klass);
}

static void JNICALL on_class_prepare(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass klass) {
    DISPATCH(CLASS_PREPARE, .thread = thread, .klass = klass);
}

static void JNICALL on_exception(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                 jlocation location, jobject exception, jmethodID catch_method,
                                 jlocation catch_location) {
    DISPATCH(EXCEPTION, .thread = thread, .method = method, .location = location,
             .object = exception, .catch_method = catch_method, .catch_location = catch_location);
}

static void JNICALL on_catch(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                             jlocation location, jobject exception) {
    DISPATCH(EXCEPTION_CATCH, .thread = thread, .method = method, .location = location,
             .object = exception);
}

static void JNICALL on_step(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                            jlocation location) {
    DISPATCH(SINGLE_STEP, .thread = thread, .method = method, .location = location);
}

static void JNICALL on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                  jlocation location) {
    DISPATCH(BREAKPOINT, .thread = thread, .method = method, .location = location);
}

static void JNICALL on_access(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                              jlocation location, jclass klass, jobject object, jfieldID field) {
    DISPATCH(FIELD_ACCESS, .thread = thread, .method = method, .location = location, .klass = klass,
             .object = object, .field = field);
}

static void JNICALL on_modification(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                    jlocation location, jclass klass, jobject object,
                                    jfieldID field, char type, jvalue value) {
    DISPATCH(FIELD_MODIFICATION, .thread = thread, .method = method, .location = location,
             .klass = klass, .object = object, .field = field, .type = type, .value = value);
}

static void JNICALL on_entry(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method) {
    DISPATCH(METHOD_ENTRY, .thread = thread, .method = method);
}

static void JNICALL on_exit_method(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                   jboolean by_exception, jvalue result) {
    DISPATCH(METHOD_EXIT, .thread = thread, .method = method, .flag = by_exception,
             .value = result);
}

static void JNICALL on_frame_pop(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                 jboolean by_exception) {
    DISPATCH(FRAME_POP, .thread = thread, .method = method, .flag = by_exception);
}

static void JNICALL on_bind(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                            void *address, void **new_address UNUSED) {
    DISPATCH(NATIVE_METHOD_BIND, .thread = thread, .method = method, .data = address);
}

static void JNICALL on_wait(jvmtiEnv *env, JNIEnv *jni, jthread thread, jobject monitor,
                            jlong timeout) {
    DISPATCH(MONITOR_WAIT, .thread = thread, .object = monitor, .number = timeout);
}

static void JNICALL on_waited(jvmtiEnv *env, JNIEnv *jni, jthread thread, jobject monitor,
                              jboolean timed_out) {
    DISPATCH(MONITOR_WAITED, .thread = thread, .object = monitor, .flag = timed_out);
}

static void JNICALL on_contended_enter(jvmtiEnv *env, JNIEnv *jni, jthread thread,
                                       jobject monitor) {
    DISPATCH(MONITOR_CONTENDED_ENTER, .thread = thread, .object = monitor);
}

static void JNICALL on_contended_entered(jvmtiEnv *env, JNIEnv *jni, jthread thread,
                                         jobject monitor) {
    DISPATCH(MONITOR_CONTENDED_ENTERED, .thread = thread, .object = monitor);
}

static void JNICALL on_vm_allocation(jvmtiEnv *env, JNIEnv *jni, jthread thread, jobject object,
                                     jclass klass, jlong size) {
    DISPATCH(VM_OBJECT_ALLOC, .thread = thread, .object = object, .klass = klass, .number = size);
}

static void JNICALL on_sample(jvmtiEnv *env, JNIEnv *jni, jthread thread, jobject object,
                              jclass klass, jlong size) {
    DISPATCH(SAMPLED_OBJECT_ALLOC, .thread = thread, .object = object, .klass = klass,
             .number = size);
}

static void JNICALL on_exhausted(jvmtiEnv *env, JNIEnv *jni, jint flags,
                                 const void *reserved UNUSED, const char *description) {
    DISPATCH(RESOURCE_EXHAUSTED, .number = flags, .name = description);
}

void use_any_event(void (*handler)(const Event *event)) {
    handle = handler;
    WANT(.can_generate_exception_events = 1, .can_generate_single_step_events = 1,
         .can_generate_breakpoint_events = 1, .can_generate_field_access_events = 1,
         .can_generate_field_modification_events = 1, .can_generate_method_entry_events = 1,
         .can_generate_method_exit_events = 1, .can_generate_frame_pop_events = 1,
         .can_generate_native_method_bind_events = 1, .can_generate_monitor_events = 1,
         .can_generate_vm_object_alloc_events = 1, .can_generate_sampled_object_alloc_events = 1,
         .can_generate_resource_exhaustion_heap_events = 1, .can_support_virtual_threads = 1);
    agent_callbacks.ThreadStart = on_thread_start;
    agent_callbacks.ThreadEnd = on_thread_end;
    agent_callbacks.VirtualThreadStart = on_virtual_start;
    agent_callbacks.VirtualThreadEnd = on_virtual_end;
    agent_callbacks.ClassFileLoadHook = on_class_file;
    agent_callbacks.ClassLoad = on_class_load;
    agent_callbacks.ClassPrepare = on_class_prepare;
    agent_callbacks.Exception = on_exception;
    agent_callbacks.ExceptionCatch = on_catch;
    agent_callbacks.SingleStep = on_step;
    agent_callbacks.Breakpoint = on_breakpoint;
    agent_callbacks.FieldAccess = on_access;
    agent_callbacks.FieldModification = on_modification;
    agent_callbacks.MethodEntry = on_entry;
    agent_callbacks.MethodExit = on_exit_method;
    agent_callbacks.FramePop = on_frame_pop;
    agent_callbacks.NativeMethodBind = on_bind;
    agent_callbacks.MonitorWait = on_wait;
    agent_callbacks.MonitorWaited = on_waited;
    agent_callbacks.MonitorContendedEnter = on_contended_enter;
    agent_callbacks.MonitorContendedEntered = on_contended_entered;
    agent_callbacks.VMObjectAlloc = on_vm_allocation;
    agent_callbacks.SampledObjectAlloc = on_sample;
    agent_callbacks.ResourceExhausted = on_exhausted;
    install_callbacks();
}

jvmtiEvent event_named(const char *name) {
#define EVENT(number, Name, ...) \
    if (strcmp(name, #Name) == 0) return number;
#include "model/events.def"
#undef EVENT
    abort();
}

static jvmtiCapabilities capability_for(jvmtiEvent kind) {
    // The event needs none, but the VM need not report a full heap without this one.
    if (kind == JVMTI_EVENT_RESOURCE_EXHAUSTED)
        return (jvmtiCapabilities){.can_generate_resource_exhaustion_heap_events = 1};
#define CAN(capability) .capability = 1
#define REQUIRED 0
#define EVENT(number, Name, phases, control, capability, ...) \
    if (kind == (number)) return (jvmtiCapabilities){capability};
#include "model/events.def"
#undef EVENT
    abort();
}

bool can_send(jvmtiEvent kind) {
    jvmtiCapabilities used = capability_for(kind);
    return has_capabilities(&used);
}

bool holds_event(const char *id, jvmtiEvent kind) {
    jvmtiCapabilities used = capability_for(kind);
    return holds_capabilities(id, &used);
}

// "gate/Operations$Box" gives "Box", and an array of those "Box[]".
static Text short_name(const char *name) {
    const char *start = name;
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '$') start = c + 1;
    return text("%.*s%s", (int)strcspn(start, ";"), start, name[0] == '[' ? "[]" : "");
}

static Text short_object_name(JNIEnv *jni, jobject object) {
    return short_name(object_name(jni, object).s);
}

Text event_subject(const Event *event) {
    if (event->field) return field_name(event->klass, event->field);
    switch (event->kind) {
    case JVMTI_EVENT_SINGLE_STEP:
    case JVMTI_EVENT_BREAKPOINT: return place_name(event->method, event->location);
    case JVMTI_EVENT_CLASS_FILE_LOAD_HOOK: return short_name(event->name ? event->name : "null");
    case JVMTI_EVENT_RESOURCE_EXHAUSTED: return text("heap");
    default: break;
    }
    if (event->klass) return short_name(class_name(event->klass).s);
    if (event->object) return short_object_name(event->jni, event->object);
    return event->method ? method_name(event->method) : thread_name(event->jni, event->thread);
}

// The events of entering and leaving a method carry no location, so the frame supplies it.
static Text place_text(const Event *event) {
    bool has_location = event->kind != JVMTI_EVENT_METHOD_ENTRY &&
                        event->kind != JVMTI_EVENT_METHOD_EXIT &&
                        event->kind != JVMTI_EVENT_FRAME_POP;
    jvmtiFrameInfo top = top_frame();
    Text place = place_name(event->method, has_location ? event->location : top.location);
    Text frame = top.method ? place_name(top.method, top.location) : text("none");
    // The specification does not say whether the frame has reached the handler at ExceptionCatch.
    bool agrees = event->kind == JVMTI_EVENT_EXCEPTION_CATCH ? top.method == event->method
                                                             : strcmp(place.s, frame.s) == 0;
    if (!agrees) text_add(&place, " ", "(the top frame is %s)", frame.s);
    return place;
}

static Text exit_text(const Event *event) {
    bool is_pop = event->kind == JVMTI_EVENT_FRAME_POP;
    Text entry = text("%s %s", is_pop ? "pop" : "exit", place_text(event).s);
    char type = result_type(event->method);
    if (event->flag)
        text_add(&entry, " ", "by exception");
    else if (!is_pop && type != 'V')
        text_add(&entry, " ", "%s", value_text(event->jni, type, event->value).s);
    return entry;
}

// Only for the three types that the fields of gate.Operations have.
static Text present_value(const Event *event) {
    JNIEnv *jni = event->jni;
    char *signature = NULL;
    if (JVMTI(GetFieldName, event->klass, event->field, NULL, &signature, NULL)) return text("?");
    char type = signature[0];
    deallocate(signature);
#define READ(Type)                                                      \
    (event->object ? JNI(Get##Type##Field, event->object, event->field) \
                   : JNI(GetStatic##Type##Field, event->klass, event->field))
    jvalue value = {.j = 0};
    if (type == 'J') value.j = READ(Long);
    if (type == 'D') value.d = READ(Double);
    if (type == 'L') value.l = READ(Object);
#undef READ
    return value_text(jni, type, value);
}

static Text field_text(const Event *event) {
    return text("%s.%s (now %s) of %s in %s", short_name(class_name(event->klass).s).s,
                event_subject(event).s, present_value(event).s,
                short_object_name(event->jni, event->object).s, place_text(event).s);
}

static Text class_file_text(const Event *event) {
    static const unsigned char magic[] = {0xCA, 0xFE, 0xBA, 0xBE};
    bool is_class_file =
        event->number > (jlong)sizeof magic && memcmp(event->data, magic, sizeof magic) == 0;
    return text("%s of %s %s by %s in %s", is_class_file ? "class file" : "garbage",
                event->klass ? "replaced" : "new", event_subject(event).s,
                short_object_name(event->jni, event->object).s,
                short_object_name(event->jni, event->domain).s);
}

static Text class_text(const Event *event) {
    jobject loader = NULL;
    JVMTI(GetClassLoader, event->klass, &loader);
    return text("%s by %s", event_subject(event).s, short_object_name(event->jni, loader).s);
}

static Text allocation_text(const Event *event) {
    JNIEnv *jni = event->jni;
    jlong size = -1;
    JVMTI(GetObjectSize, event->object, &size);
    Text entry = event_subject(event);
    if (!JNI(IsSameObject, event->klass, JNI(GetObjectClass, event->object)))
        text_add(&entry, " ", "(the object is a %s)", object_name(jni, event->object).s);
    else if (class_name(event->klass).s[0] == '[')
        text_add(&entry, " ", "of %d", (int)JNI(GetArrayLength, event->object));
    if (size != event->number)
        text_add(&entry, " ", "(%lld bytes of %lld)", (long long)event->number, (long long)size);
    return entry;
}

static Text describe(const Event *event) {
    Text subject = event_subject(event);
    switch (event->kind) {
    case JVMTI_EVENT_METHOD_ENTRY: return text("entry %s", place_text(event).s);
    case JVMTI_EVENT_METHOD_EXIT:
    case JVMTI_EVENT_FRAME_POP: return exit_text(event);
    case JVMTI_EVENT_SINGLE_STEP: return text("step %s", place_text(event).s);
    case JVMTI_EVENT_BREAKPOINT: return text("break %s", place_text(event).s);
    case JVMTI_EVENT_FIELD_ACCESS: return text("read %s", field_text(event).s);
    case JVMTI_EVENT_FIELD_MODIFICATION:
        return text("write %c %s to %s", event->type,
                    value_text(event->jni, event->type, event->value).s, field_text(event).s);
    case JVMTI_EVENT_EXCEPTION:
        return text("throw %s %s to %s", subject.s, place_text(event).s,
                    event->catch_method ? place_name(event->catch_method, event->catch_location).s
                                        : "nowhere");
    case JVMTI_EVENT_EXCEPTION_CATCH: return text("catch %s %s", subject.s, place_text(event).s);
    case JVMTI_EVENT_CLASS_FILE_LOAD_HOOK: return class_file_text(event);
    case JVMTI_EVENT_CLASS_LOAD: return text("load %s", class_text(event).s);
    case JVMTI_EVENT_CLASS_PREPARE: return text("prepare %s", class_text(event).s);
    case JVMTI_EVENT_NATIVE_METHOD_BIND:
        return text("bind %s to %s", subject.s, event->data ? "code" : "NULL");
    case JVMTI_EVENT_MONITOR_WAIT:
        return text("wait on %s for %lld", subject.s, (long long)event->number);
    case JVMTI_EVENT_MONITOR_WAITED:
        return text("waited on %s, %s", subject.s, event->flag ? "timed out" : "woken");
    case JVMTI_EVENT_MONITOR_CONTENDED_ENTER: return text("contend for %s", subject.s);
    case JVMTI_EVENT_MONITOR_CONTENDED_ENTERED: return text("entered %s", subject.s);
    case JVMTI_EVENT_VM_OBJECT_ALLOC: return text("allocate %s", allocation_text(event).s);
    case JVMTI_EVENT_SAMPLED_OBJECT_ALLOC: return text("sample %s", allocation_text(event).s);
    case JVMTI_EVENT_RESOURCE_EXHAUSTED:
        return text("exhausted with flags %d, %s", (int)event->number,
                    event->name && *event->name ? "described" : "not described");
    case JVMTI_EVENT_THREAD_START:
    case JVMTI_EVENT_VIRTUAL_THREAD_START: return text("start %s", subject.s);
    default: return text("end %s", subject.s);
    }
}

Text event_text(const Event *event) {
    enum { REFERENCES = 16 };
    JNIEnv *jni = event->jni;
    if (JNI(PushLocalFrame, REFERENCES) != JNI_OK) return text("<no room for references>");
    is_describing = true;
    Text entry = describe(event);
    is_describing = false;
    JNI(PopLocalFrame, NULL);
    return entry;
}
