#include <ctype.h>
#include <stdatomic.h>

#include "classes/describe.h"

// The labels of the written classes begin with this. No other class is touched.
#define MARK "mark:"

enum { LISTENERS = 4, MARK_LENGTH = sizeof MARK - 1, LENGTH_BYTES = 2 };

typedef struct {
    jvmtiEnv *env;
    char letter;
    bool changes;
} Listener;

static Listener listeners[LISTENERS];
static EventLog order;
static EventLog arguments;
static bool returns_half;

// Global references, and a copy of the bytes or NULL.
static struct {
    jobject redefined, loader, domain;
    unsigned char *bytes;
    jint length;
} expected;

// Two more environments listen from the start: with and without the early capabilities.
static jvmtiEnv *early_env;
static jvmtiEnv *ordinary_env;
static EventLog object_hooks;
static atomic_int ordinary_primordial_hooks;
static EventLog fixture_hooks;

static bool mark_is_at(const unsigned char *bytes, jint length, jint at) {
    return at + LENGTH_BYTES + MARK_LENGTH <= length &&
           memcmp(bytes + at + LENGTH_BYTES, MARK, MARK_LENGTH) == 0;
}

static int count_marks(const unsigned char *bytes, jint length) {
    int marks = 0;
    for (jint at = 0; at < length; at++)
        marks += mark_is_at(bytes, length, at);
    return marks;
}

// Lengthens each marked text. A rebuilt constant pool may hold those of earlier versions too.
static jint append_letter(const unsigned char *from, jint length, unsigned char *to, char letter) {
    jint written = 0;
    for (jint at = 0; at < length;) {
        bool marked = mark_is_at(from, length, at);
        jint run = marked ? LENGTH_BYTES + from[at + 1] : 1;
        memcpy(to + written, from + at, (size_t)run);
        if (marked) to[written + 1]++;
        written += run;
        at += run;
        if (marked) to[written++] = (unsigned char)letter;
    }
    return written;
}

static const char *identity(JNIEnv *jni, jobject given, jobject wanted) {
    if (!given) return "null";
    return JNI(IsSameObject, given, wanted) ? "its own" : "another";
}

static const char *compare_bytes(const unsigned char *bytes, jint length) {
    if (!expected.bytes)
        return memcmp(bytes, "\xca\xfe\xba\xbe", 4) == 0 ? "a class file" : "other";
    bool same = length == expected.length && memcmp(bytes, expected.bytes, (size_t)length) == 0;
    return same ? "as passed" : "other";
}

static void JNICALL on_hook(jvmtiEnv *env, JNIEnv *jni, jclass redefined, jobject loader,
                            const char *name, jobject domain, jint length,
                            const unsigned char *bytes, jint *new_length,
                            unsigned char **new_bytes) {
    int marks = count_marks(bytes, length);
    if (marks == 0) return;
    const Listener *listener = listeners;
    while (listener < listeners + LISTENERS - 1 && listener->env != env)
        listener++;
    log_add(&order, "%c", listener->letter);
    if (expected.loader) {
        log_add(&arguments, "name %s; class %s; loader %s; domain %s; bytes %s",
                name ? name : "null", identity(jni, redefined, expected.redefined),
                identity(jni, loader, expected.loader), identity(jni, domain, expected.domain),
                compare_bytes(bytes, length));
    }
    if (!listener->changes || !REQUIRE(CALL(env, Allocate, length + marks, new_bytes))) return;
    *new_length = append_letter(bytes, length, *new_bytes, listener->letter);
    if (returns_half) *new_length /= 2;
}

static void JNICALL on_start_hook(jvmtiEnv *env, JNIEnv *jni UNUSED, jclass redefined UNUSED,
                                  jobject loader, const char *name, jobject domain UNUSED,
                                  jint length UNUSED, const unsigned char *bytes UNUSED,
                                  jint *new_length UNUSED, unsigned char **new_bytes UNUSED) {
    jvmtiPhase phase = JVMTI_PHASE_DEAD;
    if (!name || CALL(env, GetPhase, &phase) != JVMTI_ERROR_NONE) return;
    const char *whose = loader ? "a loader" : "no loader";
    if (env == early_env) {
        if (strcmp(name, "java/lang/Object") == 0) log_add(&object_hooks, "%s", whose);
        return;
    }
    if (phase == JVMTI_PHASE_PRIMORDIAL) ordinary_primordial_hooks++;
    if (strcmp(name, "ClassFileHook") == 0) log_add(&fixture_hooks, "%s", whose);
}

static jvmtiError set_hook(jvmtiEnv *env, bool on, jthread thread) {
    return CALL(env, SetEventNotificationMode, on ? JVMTI_ENABLE : JVMTI_DISABLE,
                JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, thread);
}

NATIVE(void, ClassFileHook_reportStart) {
    OBSERVE("main-class", "%s", log_take(&fixture_hooks).s);
    OBSERVE("primordial-without-capability", "%d", ordinary_primordial_hooks);
    OBSERVE("object", "%s", log_take(&object_hooks).s);
    REQUIRE(set_hook(early_env, false, NULL));
    REQUIRE(set_hook(ordinary_env, false, NULL));
}

NATIVE(void, ClassFileHook_listen, jstring environments, jthread thread) {
    Text letters = string_text(jni, environments);
    for (Listener *each = listeners; each < listeners + LISTENERS; each++) {
        each->changes = strchr(letters.s, each->letter) != NULL;
        REQUIRE(
            set_hook(each->env, each->changes || strchr(letters.s, tolower(each->letter)), thread));
    }
    log_take(&order);
}

static void replace_global(JNIEnv *jni, jobject *global, jobject object) {
    if (*global) JNI(DeleteGlobalRef, *global);
    *global = object ? JNI(NewGlobalRef, object) : NULL;
}

static void set_expected(JNIEnv *jni, jclass redefined, jobject loader, jobject domain) {
    replace_global(jni, &expected.redefined, redefined);
    replace_global(jni, &expected.loader, loader);
    replace_global(jni, &expected.domain, domain);
    free(expected.bytes);
    expected.bytes = NULL;
}

NATIVE(void, ClassFileHook_expect, jclass redefined, jobject loader, jobject domain,
       jbyteArray bytes) {
    set_expected(jni, redefined, loader, domain);
    if (bytes) expected.bytes = copy_bytes(jni, bytes, &expected.length);
}

NATIVE(void, ClassFileHook_reportArguments, jstring prefix) {
    Text seen = log_take(&arguments);
    OBSERVE(ID("%s/ClassFileLoadHook", string_text(jni, prefix).s), "%s", seen.s);
    set_expected(jni, NULL, NULL, NULL);
}

NATIVE(void, ClassFileHook_reportOrder, jstring id) {
    OBSERVE(string_text(jni, id).s, "%s", log_take(&order).s);
}

NATIVE(void, ClassFileHook_returnHalfTheBytes, jboolean on) {
    returns_half = on;
}

NATIVE(jboolean, ClassFileHook_prepareReplacing) {
    // Too late for B, which has enabled the event before. The VM may refuse it outright.
    if (!REQUIRE(set_hook(listeners[1].env, true, NULL))) return false;
    CALL(listeners[1].env, AddCapabilities, CAPABILITIES(.can_retransform_classes = 1));
    return true;
}

NATIVE(jboolean, ClassFileHook_retransform, jclass type) {
    return HAS(.can_retransform_classes = 1) && REQUIRE(JVMTI(RetransformClasses, 1, &type));
}

NATIVE(jboolean, ClassFileHook_redefine, jclass type, jbyteArray array) {
    if (!HAS(.can_redefine_classes = 1)) return false;
    jint length = 0;
    unsigned char *bytes = copy_bytes(jni, array, &length);
    jvmtiClassDefinition definition = {type, length, bytes};
    bool done = REQUIRE(JVMTI(RedefineClasses, 1, &definition));
    free(bytes);
    return done;
}

static bool install_hook(jvmtiEnv *env, jvmtiEventClassFileLoadHook hook) {
    jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = hook};
    return env && REQUIRE(CALL(env, SetEventCallbacks, &callbacks, (jint)sizeof callbacks));
}

// The order of the environments in a chain depends on which of them can retransform.
static void take_replacing_capabilities(void) {
    WANT(.can_redefine_classes = 1, .can_retransform_classes = 1);
    const char *retransforming[] = {"chain", "untouched", "arguments/RetransformClasses"};
    for (int i = 0; i < COUNT_OF(retransforming); i++)
        HOLDS(retransforming[i], .can_retransform_classes = 1);
    const char *redefining[] = {"arguments/RedefineClasses", "chain/RedefineClasses",
                                "chain/RetransformClasses/after-transformed-redefinition",
                                "chain/RetransformClasses/after-plain-redefinition"};
    for (int i = 0; i < COUNT_OF(redefining); i++)
        HOLDS(redefining[i], .can_redefine_classes = 1);
    add_available(listeners[2].env, CAPABILITIES(.can_retransform_classes = 1));
}

ON_LOAD {
    for (int i = 0; i < LISTENERS; i++) {
        listeners[i] = (Listener){.env = i ? new_environment() : jvmti, .letter = (char)('A' + i)};
        if (!install_hook(listeners[i].env, on_hook)) return;
    }
    take_replacing_capabilities();

    early_env = new_environment();
    ordinary_env = new_environment();
    if (!need_onload_phase("start")) return;
    if (!install_hook(early_env, on_start_hook) || !install_hook(ordinary_env, on_start_hook))
        return;
    add_for_checks("start/object", early_env,
                   CAPABILITIES(.can_generate_early_class_hook_events = 1,
                                .can_generate_all_class_hook_events = 1));
    REQUIRE(set_hook(early_env, true, NULL));
    REQUIRE(set_hook(ordinary_env, true, NULL));
}
