// A weak global reference tells when the victim has gone: a VM clears it only once nothing can ever
// reach the class again.
#include <stdatomic.h>

#include "classes/describe.h"
#include "support/references.h"

enum { MAX_COLLECTIONS = 10, MAX_FRAMES = 32, LONG_PAUSE = 1000 };

static jweak victim, control;

static void follow(JNIEnv *jni, jweak *weak, jclass type) {
    if (*weak) JNI(DeleteWeakGlobalRef, *weak);
    *weak = type ? JNI(NewWeakGlobalRef, type) : NULL;
}

static bool is_gone(JNIEnv *jni, jweak weak) {
    return JNI(IsSameObject, weak, NULL);
}

NATIVE(void, ClassUnloading_follow, jclass type) {
    follow(jni, &victim, type);
}

NATIVE(void, ClassUnloading_followControl, jclass type) {
    follow(jni, &control, type);
}

NATIVE(void, ClassUnloading_collect) {
    REQUIRE(JVMTI(ForceGarbageCollection));
}

// A compiler's queue or an event that is still to be sent may hold a class for a while.
NATIVE(jboolean, ClassUnloading_checkUnloaded) {
    for (int i = 0; i < MAX_COLLECTIONS && !is_gone(jni, victim); i++) {
        for (int pauses = i * i; pauses > 0; pauses--)
            wait_pause(LONG_PAUSE);
        if (!REQUIRE(JVMTI(ForceGarbageCollection))) return false;
    }
    bool unloaded = is_gone(jni, victim);
    if (unloaded || is_gone(jni, control))
        OBSERVE("unloading", "%s", unloaded ? "unloaded" : "stays, though an untouched class went");
    else
        unsupported("unloading", "the VM has not unloaded an unreachable class");
    if (!unloaded) leave_out("after", "the VM has not unloaded the class");
    return unloaded;
}

NATIVE(jboolean, ClassUnloading_canRedefine) {
    return HOLDS("", .can_redefine_classes = 1);
}

NATIVE(void, ClassUnloading_redefine, jclass type, jbyteArray file) {
    jint length = 0;
    unsigned char *bytes = copy_bytes(jni, file, &length);
    REQUIRE(JVMTI(RedefineClasses, 1, &(jvmtiClassDefinition){type, length, bytes}));
    free(bytes);
}

static jfieldID field_of(JNIEnv *jni, jclass type, bool is_static, const char *name,
                         const char *signature) {
    jfieldID field = is_static ? JNI(GetStaticFieldID, type, name, signature)
                               : JNI(GetFieldID, type, name, signature);
    return no_exception(jni) ? field : NULL;
}

// Tags and lists

// The tags of each scope are its own, so a late event of an earlier one is not counted.
static const char *const roles[] = {"class", "array-class", "instance", "held", "loader"};
enum { ROLES = COUNT_OF(roles) };
static _Atomic jlong first_tag;
static atomic_int freed[ROLES];

static bool is_victim_tag(jlong tag) {
    return tag >= first_tag && tag < first_tag + ROLES;
}

static void JNICALL on_free(jvmtiEnv *env UNUSED, jlong tag) {
    if (is_victim_tag(tag)) freed[tag - first_tag]++;
}

NATIVE(void, ClassUnloading_tag, jobject instance, jclass array_class, jobject loader,
       jobject held) {
    jclass type = JNI(GetObjectClass, instance);
    jfieldID field = field_of(jni, type, true, "held", "Ljava/lang/Object;");
    if (!field || !HAS(.can_tag_objects = 1)) return;
    JNI(SetStaticObjectField, type, field, held);
    first_tag += 100;
    const jobject objects[ROLES] = {type, array_class, instance, held, loader};
    for (int i = 0; i < ROLES; i++) {
        freed[i] = 0;
        REQUIRE(JVMTI(SetTag, objects[i], first_tag + i));
    }
}

// "class instance instance", or "none"
static Text roles_text(const int *counts) {
    Text list = {""};
    for (int i = 0; i < ROLES; i++)
        for (int times = 0; times < counts[i]; times++)
            text_add(&list, " ", "%s", roles[i]);
    return list.s[0] ? list : text("none");
}

static jint JNICALL count_tagged(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                 jint length UNUSED, void *counts) {
    if (is_victim_tag(*tag)) ((int *)counts)[*tag - first_tag]++;
    return JVMTI_VISIT_OBJECTS;
}

static jvmtiError find_tagged(int *counts) {
    jlong wanted[ROLES], *tags = NULL;
    for (int i = 0; i < ROLES; i++)
        wanted[i] = first_tag + i;
    jint count = 0;
    jvmtiError error = JVMTI(GetObjectsWithTags, ROLES, wanted, &count, NULL, &tags);
    for (jint i = 0; !error && i < count; i++)
        count_tagged(0, 0, &tags[i], 0, counts);
    deallocate(tags);
    return error;
}

static bool all_are_freed(const int *survivors) {
    for (int i = 0; i < ROLES; i++)
        if (!freed[i] && !survivors[i]) return false;
    return true;
}

NATIVE(void, ClassUnloading_checkTags) {
    int found[ROLES] = {0}, walked[ROLES] = {0}, survivors[ROLES] = {0}, events[ROLES];
    const jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = count_tagged};
    if (HOLDS("after/GetObjectsWithTags", .can_tag_objects = 1))
        CHECK("after/GetObjectsWithTags", find_tagged(found), "%s", roles_text(found).s);
    if (HOLDS("after/IterateThroughHeap", .can_tag_objects = 1))
        CHECK("after/IterateThroughHeap",
              JVMTI(IterateThroughHeap, JVMTI_HEAP_FILTER_UNTAGGED, NULL, &callbacks, walked), "%s",
              roles_text(walked).s);
    if (!HOLDS("after/ObjectFree", .can_tag_objects = 1, .can_generate_object_free_events = 1) ||
        !REQUIRE(find_tagged(survivors)))
        return;
    WAIT_UNTIL(all_are_freed(survivors));
    for (int i = 0; i < ROLES; i++)
        events[i] = freed[i];
    OBSERVE("after/ObjectFree", "%s", roles_text(events).s);
}

static Text take_classes(JNIEnv *jni, References classes, const char *victim_name) {
    int victims = 0, supers = 0, invalid = 0;
    for (jint i = 0; i < classes.count; i++) {
        Text name = class_name(classes.items[i]);
        invalid += name.s[0] == '<';
        victims += strstr(name.s, victim_name) != NULL;
        supers += strcmp(name.s, "classfiles/Subject") == 0;
    }
    release(jni, classes);
    return text("the class %d times, its superclass %d, invalid entries %d", victims, supers,
                invalid);
}

static Text take_modules(JNIEnv *jni, References modules) {
    int invalid = 0;
    for (jint i = 0; i < modules.count; i++)
        invalid += !is_instance(jni, modules.items[i], "java/lang/Module");
    release(jni, modules);
    return text("invalid entries %d", invalid);
}

NATIVE(void, ClassUnloading_checkLists, jstring name, jobject parent) {
    Text victim_name = string_text(jni, name);
    References list = {0};
    CHECK("after/GetLoadedClasses", JVMTI(GetLoadedClasses, &list.count, &list.items), "%s",
          take_classes(jni, list, victim_name.s).s);
    CHECK("after/GetClassLoaderClasses",
          JVMTI(GetClassLoaderClasses, parent, &list.count, &list.items), "%s",
          take_classes(jni, list, victim_name.s).s);
    if (!has_version("after/GetAllModules", 9)) return;
    CHECK("after/GetAllModules", JVMTI(GetAllModules, &list.count, &list.items), "%s",
          take_modules(jni, list).s);
}

// Breakpoints and watches

static EventLog hits;

static void JNICALL on_breakpoint(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                  jmethodID method, jlocation location) {
    log_add(&hits, "%s@%d", method_name(method).s, (int)location);
}

static void log_field(const char *verb, jclass type, jfieldID field) {
    char *name = NULL;
    jvmtiError error = JVMTI(GetFieldName, type, field, &name, NULL, NULL);
    log_add(&hits, "%s %s", verb, error ? error_name(error).s : name);
    deallocate(name);
}

static void JNICALL on_access(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                              jmethodID method UNUSED, jlocation location UNUSED, jclass type,
                              jobject object UNUSED, jfieldID field) {
    log_field("reads", type, field);
}

static void JNICALL on_modification(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                    jmethodID method UNUSED, jlocation location UNUSED, jclass type,
                                    jobject object UNUSED, jfieldID field, char signature UNUSED,
                                    jvalue value UNUSED) {
    log_field("writes", type, field);
}

NATIVE(jboolean, ClassUnloading_canTrap, jboolean watches) {
    IN_SEQUENCE("");
    if (!watches)
        return HOLDS("", .can_generate_breakpoint_events = 1) &&
               REQUIRE(enable_event(JVMTI_EVENT_BREAKPOINT, NULL));
    return HOLDS("", .can_generate_field_access_events = 1,
                 .can_generate_field_modification_events = 1) &&
           REQUIRE(enable_event(JVMTI_EVENT_FIELD_ACCESS, NULL)) &&
           REQUIRE(enable_event(JVMTI_EVENT_FIELD_MODIFICATION, NULL));
}

#define CHECK_WATCHES(Function, id, type, fields)                 \
    for (int i = 0; i < COUNT_OF(fields); i++)                    \
    CHECK_ERROR(ID("%s/%s/" #Function, id, i ? "own" : "shared"), \
                JVMTI(Function, type, (fields)[i]))

NATIVE(void, ClassUnloading_setTraps, jstring name, jclass type, jboolean watches) {
    Text id = string_text(jni, name);
    if (!watches) {
        CHECK_ERROR(ID("%s/SetBreakpoint", id.s),
                    JVMTI(SetBreakpoint, find_method(type, "label"), 0));
        return;
    }
    const jfieldID fields[] = {field_of(jni, type, true, "shared", "J"),
                               field_of(jni, type, false, "own", "J")};
    CHECK_WATCHES(SetFieldAccessWatch, id.s, type, fields);
    CHECK_WATCHES(SetFieldModificationWatch, id.s, type, fields);
}

NATIVE(void, ClassUnloading_clearTraps, jstring name, jclass type, jboolean watches) {
    Text id = string_text(jni, name);
    if (!watches) {
        CHECK_ERROR(ID("%s/ClearBreakpoint", id.s),
                    JVMTI(ClearBreakpoint, find_method(type, "label"), 0));
        return;
    }
    const jfieldID fields[] = {field_of(jni, type, true, "shared", "J"),
                               field_of(jni, type, false, "own", "J")};
    CHECK_WATCHES(ClearFieldAccessWatch, id.s, type, fields);
    CHECK_WATCHES(ClearFieldModificationWatch, id.s, type, fields);
}

NATIVE(void, ClassUnloading_reportHits, jstring id) {
    Text seen = log_take(&hits);
    OBSERVE(ID("%s/events", string_text(jni, id).s), "%s", seen.s);
}

// Compiled code. Only the first compiled form of the method `label` is followed.

static _Atomic(jmethodID) hot_method;
static _Atomic(const void *) hot_code;
static atomic_int loads, unloads;

static void JNICALL on_load_code(jvmtiEnv *env UNUSED, jmethodID method, jint size UNUSED,
                                 const void *code, jint map_length UNUSED,
                                 const jvmtiAddrLocationMap *map UNUSED, const void *info UNUSED) {
    if (method != hot_method) return;
    if (!hot_code) hot_code = code;
    // The id alone may have passed to another method, once its class is unloaded.
    loads += code == hot_code;
}

static void JNICALL on_unload_code(jvmtiEnv *env UNUSED, jmethodID method, const void *code) {
    if (method == hot_method && code == hot_code) unloads++;
}

NATIVE(jboolean, ClassUnloading_watchCompiler, jclass type) {
    hot_method = find_method(type, "label");
    return HOLDS("", .can_generate_compiled_method_load_events = 1) &&
           REQUIRE(enable_event(JVMTI_EVENT_COMPILED_METHOD_UNLOAD, NULL)) &&
           REQUIRE(enable_event(JVMTI_EVENT_COMPILED_METHOD_LOAD, NULL));
}

NATIVE(jboolean, ClassUnloading_isCompiled) {
    return hot_code != NULL;
}

NATIVE(void, ClassUnloading_checkCompiledCode) {
    WAIT_UNTIL(unloads > 0);
    OBSERVE("after/CompiledMethodUnload", "%d events for its code", unloads);
    int before = loads;
    CHECK("after/GenerateEvents", JVMTI(GenerateEvents, JVMTI_EVENT_COMPILED_METHOD_LOAD),
          "%d events for its method", loads - before);
    disable_event(JVMTI_EVENT_COMPILED_METHOD_LOAD, NULL);
    disable_event(JVMTI_EVENT_COMPILED_METHOD_UNLOAD, NULL);
}

// Classes that must stay

enum { MARK = 77 };
static jmethodID kept_method;
static jfieldID kept_field;

NATIVE(void, ClassUnloading_mark, jclass type) {
    kept_method = find_method(type, "label");
    kept_field = field_of(jni, type, true, "shared", "J");
    if (kept_field) JNI(SetStaticLongField, type, kept_field, MARK);
    if (HOLDS("GetTag", .can_tag_objects = 1)) REQUIRE(JVMTI(SetTag, type, MARK));
}

NATIVE(void, ClassUnloading_checkKept) {
    jclass type = JNI(NewLocalRef, victim), declarer = NULL;
    OBSERVE("class", "%s", type ? "loaded" : "unloaded");
    if (!type) {
        blocked("", "the class has been unloaded");
        return;
    }
    CHECK("GetMethodDeclaringClass", JVMTI(GetMethodDeclaringClass, kept_method, &declarer),
          "%s of %s", method_name(kept_method).s,
          JNI(IsSameObject, declarer, type) ? "the class" : "another class");
    char *name = NULL;
    CHECK("GetFieldName", JVMTI(GetFieldName, type, kept_field, &name, NULL, NULL), "%s is %d",
          name, (int)JNI(GetStaticLongField, type, kept_field));
    deallocate(name);
    jlong tag = 0;
    CHECK("GetTag", JVMTI(GetTag, type, &tag), "%d", (int)tag);
}

// Stale ids. A VM may treat an id by where it came from, so each source has a method of its own.

static struct {
    const char *name;
    jmethodID id;
} sources[] = {{"from-stack", NULL}, {"from-class", NULL}, {"from-jni", NULL}};

NATIVE(void, ClassUnloading_storeIds) {
    jclass type = JNI(NewLocalRef, victim);
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint count = 0;
    sources[0].id = NULL;
    if (!REQUIRE(JVMTI(GetStackTrace, NULL, 0, MAX_FRAMES, frames, &count))) return;
    // By its caller, since a VM need not keep the name of an obsolete method.
    for (jint i = 1; i < count; i++)
        if (strcmp(method_name(frames[i].method).s, "steady") == 0)
            sources[0].id = frames[i - 1].method;
    if (!sources[0].id) blocked("", "the stack has no frame of the class");
    sources[1].id = find_method(type, "label");
    sources[2].id = JNI(GetMethodID, type, "spare", "()V");
    no_exception(jni);
}

NATIVE(void, ClassUnloading_checkObsoleteId) {
    jclass declarer = NULL;
    CHECK("GetMethodDeclaringClass", JVMTI(GetMethodDeclaringClass, sources[0].id, &declarer), "%s",
          JNI(IsSameObject, declarer, victim) ? "its class" : "another class");
    jboolean is_obsolete = JNI_FALSE;
    CHECK("IsMethodObsolete", JVMTI(IsMethodObsolete, sources[0].id, &is_obsolete), "%s",
          is_obsolete ? "obsolete" : "current");
}

// What a VM allocates for a call that wrongly succeeds is left to it.
#define CHECK_STALE(Function, ...) \
    CHECK_ERROR(ID("after/%s/" #Function, source), JVMTI(Function, method, ##__VA_ARGS__))
#define CHECK_STALE_WITH(capability, Function, ...)                \
    if (HOLDS(ID("after/%s/" #Function, source), .capability = 1)) \
    CHECK_STALE(Function, __VA_ARGS__)

static void check_stale(const char *source, jmethodID method) {
    char *name = NULL;
    unsigned char *bytes = NULL;
    jclass declarer = NULL;
    jint number = 0;
    jboolean flag = JNI_FALSE;
    jlocation first = 0, last = 0;
    jvmtiLineNumberEntry *lines = NULL;
    jvmtiLocalVariableEntry *variables = NULL;
    CHECK_STALE(GetMethodName, &name, NULL, NULL);
    CHECK_STALE(GetMethodDeclaringClass, &declarer);
    CHECK_STALE(GetMethodModifiers, &number);
    CHECK_STALE(GetMaxLocals, &number);
    CHECK_STALE(GetArgumentsSize, &number);
    CHECK_STALE(GetMethodLocation, &first, &last);
    CHECK_STALE(IsMethodNative, &flag);
    CHECK_STALE(IsMethodObsolete, &flag);
    CHECK_STALE_WITH(can_get_synthetic_attribute, IsMethodSynthetic, &flag);
    CHECK_STALE_WITH(can_get_line_numbers, GetLineNumberTable, &number, &lines);
    CHECK_STALE_WITH(can_access_local_variables, GetLocalVariableTable, &number, &variables);
    CHECK_STALE_WITH(can_get_bytecodes, GetBytecodes, &number, &bytes);
    CHECK_STALE_WITH(can_generate_breakpoint_events, SetBreakpoint, 0);
    CHECK_STALE_WITH(can_generate_breakpoint_events, ClearBreakpoint, 0);
}

NATIVE(void, ClassUnloading_checkStaleIds) {
    for (int i = 0; i < COUNT_OF(sources); i++)
        check_stale(sources[i].name, sources[i].id);
}

// A VM may make an id only when it is first asked for.
NATIVE(void, ClassUnloading_takeIds, jclass type) {
    find_method(type, "label");
}

NATIVE(void, ClassUnloading_checkIdsAfterSuccessors) {
    for (int i = 0; i < COUNT_OF(sources); i++) {
        char *name = NULL;
        CHECK(ID("after/successors/%s/GetMethodName", sources[i].name),
              JVMTI(GetMethodName, sources[i].id, &name, NULL, NULL), "another class's method");
        deallocate(name);
    }
}

NATIVE(void, ClassUnloading_finish) {
    follow(jni, &victim, NULL);
    follow(jni, &control, NULL);
}

ON_LOAD {
    WANT(.can_tag_objects = 1, .can_generate_object_free_events = 1, .can_redefine_classes = 1,
         .can_generate_breakpoint_events = 1, .can_generate_field_access_events = 1,
         .can_generate_field_modification_events = 1, .can_generate_compiled_method_load_events = 1,
         .can_get_synthetic_attribute = 1, .can_get_line_numbers = 1, .can_get_bytecodes = 1,
         .can_access_local_variables = 1);
    ON_EVENT(ObjectFree, on_free);
    ON_EVENT(Breakpoint, on_breakpoint);
    ON_EVENT(FieldAccess, on_access);
    ON_EVENT(FieldModification, on_modification);
    ON_EVENT(CompiledMethodLoad, on_load_code);
    ON_EVENT(CompiledMethodUnload, on_unload_code);
    if (HAS(.can_generate_object_free_events = 1)) enable_event(JVMTI_EVENT_OBJECT_FREE, NULL);
}
