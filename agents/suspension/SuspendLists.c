// There are three parked threads, a, b and c. A result ends with those that are suspended.

#include "support/gate.h"
#include "suspension/ways.h"

enum { PARKED = 3, MAX_LIST = 4 };

typedef struct {
    jthread a, b, c;
} Trio;

typedef jvmtiError JNICALL ListFunction(jvmtiEnv *, jint, const jthread *, jvmtiError *);
typedef jvmtiError JNICALL BulkFunction(jvmtiEnv *, jint, const jthread *);

#define LIST(...) COUNT_OF(((jthread[]){__VA_ARGS__})), ((jthread[]){__VA_ARGS__})

static Trio unpack(JNIEnv *jni, jobjectArray parked) {
    return (Trio){JNI(GetObjectArrayElement, parked, 0), JNI(GetObjectArrayElement, parked, 1),
                  JNI(GetObjectArrayElement, parked, 2)};
}

static Text suspended_ones(Trio trio) {
    return text("[%s%s%s]", is_suspended(trio.a) ? "a" : "", is_suspended(trio.b) ? "b" : "",
                is_suspended(trio.c) ? "c" : "");
}

static void free_all(Trio trio) {
    jvmtiError results[PARKED];
    JVMTI(ResumeThreadList, LIST(trio.a, trio.b, trio.c), results);
}

static void check_list(const char *id, ListFunction *function, Trio trio, jint count,
                       const jthread *list) {
    jvmtiError results[MAX_LIST];
    for (int i = 0; i < MAX_LIST; i++)
        results[i] = JVMTI_ERROR_INTERNAL;
    if (!check_begin("%s", id) || !check_succeeded(function(jvmti, count, list, results))) return;
    Text outcome = {""};
    for (jint i = 0; i < count; i++)
        text_add(&outcome, " ", "%s", error_name(results[i]).s);
    text_add(&outcome, " ", "%s", suspended_ones(trio).s);
    check_result("%s", outcome.s);
}

#define SUSPEND(id, ...) \
    check_list("SuspendThreadList/" id, FUNCTIONS_OF(jvmti)->SuspendThreadList, trio, __VA_ARGS__)
#define RESUME(id, ...) \
    check_list("ResumeThreadList/" id, FUNCTIONS_OF(jvmti)->ResumeThreadList, trio, __VA_ARGS__)

NATIVE(void, SuspendLists_checkLists, jobjectArray parked, jthread ended) {
    if (!HOLDS("", .can_suspend = 1)) return;
    Trio trio = unpack(jni, parked);
    IN_SEQUENCE("");
    SUSPEND("empty", 0, &trio.a);
    SUSPEND("duplicate", LIST(trio.b, trio.b));
    SUSPEND("mixed", LIST(ended, trio.a, trio.b, trio.c));
    RESUME("empty", 0, &trio.a);
    RESUME("duplicate", LIST(trio.b, trio.b));
    RESUME("mixed", LIST(trio.a, trio.b, trio.c));
    free_all(trio);
}

// An object to pass in place of a thread. A VM need not notice, and may then use a Thread's fields
// in it. So it is larger than a Thread and serves one call only: a stray write harms nothing. All
// its bits are set, so that a stray read of a flag shows, and shows alike in every run.
static jobject new_decoy(JNIEnv *jni) {
    jbyte ones[4096];
    memset(ones, 0xff, sizeof ones);
    jbyteArray decoy = JNI(NewByteArray, COUNT_OF(ones));
    if (!no_exception(jni)) return NULL;
    JNI(SetByteArrayRegion, decoy, 0, COUNT_OF(ones), ones);
    return no_exception(jni) ? decoy : NULL;
}

static void check_list_arguments(const char *name, ListFunction *function, jthread valid) {
    jvmtiError result = JVMTI_ERROR_NONE;
    CHECK_ERROR(ID("%s/negative-count", name), function(jvmti, -1, &valid, &result));
    CHECK_ERROR(ID("%s/null-list", name), function(jvmti, 1, NULL, &result));
    CHECK_ERROR(ID("%s/null-results", name), function(jvmti, 1, &valid, NULL));
}

static void check_without_capability(const char *verb, jthread valid) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    bool suspends = strcmp(verb, "Suspend") == 0;
    ListFunction *on_list = suspends ? (*bare)->SuspendThreadList : (*bare)->ResumeThreadList;
    jvmtiError result = JVMTI_ERROR_NONE;
    CHECK_ERROR(ID("%sThread/no-capability", verb),
                suspends ? CALL(bare, SuspendThread, valid) : CALL(bare, ResumeThread, valid));
    CHECK_ERROR(ID("%sThreadList/no-capability", verb), on_list(bare, 1, &valid, &result));
    CALL(bare, DisposeEnvironment);
}

NATIVE(void, SuspendLists_checkArguments, jobjectArray parked, jthread unused UNUSED) {
    Trio trio = unpack(jni, parked);
    check_without_capability("Suspend", trio.a);
    if (!HOLDS("", .can_suspend = 1)) return;
    jobject decoy = new_decoy(jni);
    if (decoy) CHECK_ERROR("SuspendThread/not-a-thread", JVMTI(SuspendThread, decoy));
    check_list_arguments("SuspendThreadList", FUNCTIONS_OF(jvmti)->SuspendThreadList, trio.a);
    free_all(trio);
    decoy = new_decoy(jni);
    if (decoy) SUSPEND("not-a-thread", LIST(trio.a, decoy, trio.b));
    // The checks of resuming need a and b suspended, even if that call failed or was left out.
    free_all(trio);
    REQUIRE(JVMTI(SuspendThread, trio.a));
    REQUIRE(JVMTI(SuspendThread, trio.b));
    decoy = new_decoy(jni);
    if (decoy) CHECK_ERROR("ResumeThread/not-a-thread", JVMTI(ResumeThread, decoy));
    CHECK_ERROR("ResumeThread/null-thread", JVMTI(ResumeThread, NULL));
    check_without_capability("Resume", trio.a);
    check_list_arguments("ResumeThreadList", FUNCTIONS_OF(jvmti)->ResumeThreadList, trio.a);
    decoy = new_decoy(jni);
    if (decoy) RESUME("not-a-thread", LIST(decoy, trio.b));
    free_all(trio);
}

#define SUSPEND_ALL(id, ...)                                                                  \
    CHECK("SuspendAllVirtualThreads/" id, JVMTI(SuspendAllVirtualThreads, __VA_ARGS__), "%s", \
          suspended_ones(trio).s)
#define RESUME_ALL(id, ...)                                                                 \
    CHECK("ResumeAllVirtualThreads/" id, JVMTI(ResumeAllVirtualThreads, __VA_ARGS__), "%s", \
          suspended_ones(trio).s)

NATIVE(void, SuspendLists_checkExceptions, jobjectArray parked, jthread platform) {
    if (!HOLDS("", .can_suspend = 1, .can_support_virtual_threads = 1)) return;
    Trio trio = unpack(jni, parked);
    IN_SEQUENCE("");
    SUSPEND_ALL("except-all", LIST(trio.a, trio.b, trio.c));
    SUSPEND_ALL("except-duplicate", LIST(trio.c, trio.c));
    OBSERVE("SuspendAllVirtualThreads/platform-thread", "%s", suspension(platform).s);
    SUSPEND_ALL("except-suspended", LIST(trio.a));
    REQUIRE(JVMTI(SuspendThread, platform));
    RESUME_ALL("except-all", LIST(trio.a, trio.b, trio.c));
    RESUME_ALL("except-duplicate", LIST(trio.b, trio.b));
    OBSERVE("ResumeAllVirtualThreads/platform-thread", "%s", suspension(platform).s);
    JVMTI(ResumeThread, platform);
    RESUME_ALL("except-free", LIST(trio.a));
    SUSPEND_ALL("null-list", 0, NULL);
    RESUME_ALL("null-list", 0, NULL);
    SUSPEND_ALL("zero-count", 0, &trio.a);
    RESUME_ALL("zero-count", 0, &trio.a);
}

static void check_bulk_arguments(JNIEnv *jni, const char *name, BulkFunction *function,
                                 jthread valid, jthread platform) {
    CHECK_ERROR(ID("%s/negative-count", name), function(jvmti, -1, &valid));
    CHECK_ERROR(ID("%s/null-list", name), function(jvmti, 1, NULL));
    jobject decoy = new_decoy(jni);
    if (decoy) CHECK_ERROR(ID("%s/not-a-thread", name), function(jvmti, LIST(valid, decoy)));
    CHECK_ERROR(ID("%s/platform-thread", name), function(jvmti, 1, &platform));
    JVMTI(ResumeAllVirtualThreads, 0, NULL);
    // Only one environment at a time may have can_suspend, so this one gives up each in turn.
    const jvmtiCapabilities *needed[] = {CAPABILITIES(.can_suspend = 1),
                                         CAPABILITIES(.can_support_virtual_threads = 1)};
    for (int i = 0; i < COUNT_OF(needed); i++) {
        REQUIRE(JVMTI(RelinquishCapabilities, needed[i]));
        CHECK_ERROR(ID("%s/without-%s", name, capability_names(needed[i]).s),
                    function(jvmti, 0, NULL));
        need_capabilities(jvmti, needed[i]);
    }
    JVMTI(ResumeAllVirtualThreads, 0, NULL);
}

NATIVE(void, SuspendLists_checkBulkArguments, jobjectArray parked, jthread platform) {
    if (!HOLDS("", .can_suspend = 1, .can_support_virtual_threads = 1)) return;
    jthread valid = unpack(jni, parked).a;
    check_bulk_arguments(jni, "SuspendAllVirtualThreads",
                         FUNCTIONS_OF(jvmti)->SuspendAllVirtualThreads, valid, platform);
    check_bulk_arguments(jni, "ResumeAllVirtualThreads",
                         FUNCTIONS_OF(jvmti)->ResumeAllVirtualThreads, valid, platform);
}

ON_LOAD {
    WANT(.can_suspend = 1, .can_support_virtual_threads = 1);
}
