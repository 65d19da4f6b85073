#include "references.h"

#include "asking.h"
#include "findings.h"
#include "ledger.h"
#include "locals.h"
#include "memory.h"

// What is known of a reference. `kind` is JNIInvalidRefType for a bad one, and UNSURE where the
// validator has no record and cannot ask.
typedef struct {
    int kind;
    uint8_t *type; // where its type is remembered, or NULL
} Known;

enum { UNSURE = -1 };

static const char *const kind_titles[] = {[JNILocalRefType] = "local",
                                          [JNIGlobalRefType] = "global",
                                          [JNIWeakGlobalRefType] = "weak global"};

static jobjectRefType kind_of(const Debt *global) {
    return global->asset == GLOBAL_REFERENCE ? JNIGlobalRefType : JNIWeakGlobalRefType;
}

void gives_global(AgentCall *call, jobject reference, jobjectRefType kind) {
    if (!reference) return;
    Debt debt = {.asset = kind == JNIGlobalRefType ? GLOBAL_REFERENCE : WEAK_GLOBAL_REFERENCE};
    ledger_add(&global_ledger, call, reference, debt);
}

// Many threads use the same few global references, and must not meet at their page's lock. So each
// remembers those that it has used, for as long as nothing on their page is deleted.
static RecentGlobal *recent_slot(Caller *caller, jobject reference) {
    return &caller->recent_globals[scatter(reference) % COUNT_OF(caller->recent_globals)];
}

static Known recent_global(Caller *caller, jobject reference) {
    RecentGlobal *recent = recent_slot(caller, reference);
    bool is_valid = recent->inverted == ~(uintptr_t)reference &&
                    recent->deletions == ledger_page(&global_ledger, reference)->returns;
    return is_valid ? (Known){recent->kind, &recent->type} : (Known){UNSURE, NULL};
}

static Known find_global(Caller *caller, jobject reference, Debt *debt) {
    unsigned deletions = ledger_page(&global_ledger, reference)->returns;
    if (!ledger_read(&global_ledger, reference, debt) || debt->is_returned)
        return (Known){UNSURE, NULL};
    RecentGlobal *recent = recent_slot(caller, reference);
    *recent = (RecentGlobal){~(uintptr_t)reference, deletions, kind_of(debt), ANY_OBJECT};
    return (Known){recent->kind, &recent->type};
}

static jobjectRefType ask_kind(AgentCall *call, jobject reference, bool was_seen) {
    Finding suspicion = {0};
    if (!was_seen)
        suspicion = suspect(call, INVALID_REFERENCE, "the VM crashed when asked about a reference");
    jobjectRefType kind = vm_jni.GetObjectRefType(call->jni, reference);
    // A VM may call a deleted local reference local still, and it then refers to nothing.
    if (kind == JNILocalRefType && vm_jni.IsSameObject(call->jni, reference, NULL))
        kind = JNIInvalidRefType;
    acquit(&suspicion);
    return kind;
}

static void report_bad(AgentCall *call, const char *name, jobject reference, const Debt *global) {
    const LocalRecord *local = table_find(&call->caller->locals, reference);
    Whereabouts elsewhere = local_elsewhere(call->caller, reference);
    if (global->is_returned)
        related_finding(call, STALE_GLOBAL, global->returned_at, "deleted",
                        "%s is a %s that has been deleted", name, asset_title(global->asset));
    else if (elsewhere == LIVE_ELSEWHERE && !local)
        finding(call, FOREIGN_LOCAL, "%s is a local reference of another thread", name);
    else if (local && local->is_deleted)
        finding(call, STALE_LOCAL, "%s is a local reference that has been deleted", name);
    else if (local || elsewhere == STALE_ELSEWHERE)
        finding(call, STALE_LOCAL, "%s is a local reference whose frame has ended", name);
    else
        finding(call, INVALID_REFERENCE, "%s is no reference, or one that ended long ago", name);
}

__attribute__((noinline)) static Known identify_slowly(AgentCall *call, const char *name,
                                                       jobject reference) {
    Debt debt = {0}, *global = &debt;
    Known known = find_global(call->caller, reference, global);
    if (known.kind != UNSURE) return known;
    Activation *activation = call->activation;
    if (is_poison(reference)) {
        finding(call, USE_AFTER_DEALLOCATE, "%s was read from deallocated memory", name);
        return (Known){JNIInvalidRefType, NULL};
    }
    if (activation && reference == activation->maybe_local) return (Known){JNILocalRefType, NULL};
    bool was_seen = global->is_returned || table_find(&call->caller->locals, reference);
    bool is_surely_bad = was_seen && validator_host.has_unique_handles;
    if (call->is_silent ||
        !(is_surely_bad || ((activation || global->is_returned) && can_ask(call))))
        return (Known){UNSURE, NULL};
    jobjectRefType kind = is_surely_bad ? JNIInvalidRefType : ask_kind(call, reference, was_seen);
    if (kind == JNIInvalidRefType) {
        report_bad(call, name, reference, global);
    } else if (kind != JNILocalRefType) {
        gives_global(&(AgentCall){.caller = call->caller, .is_silent = true}, reference, kind);
    } else if (activation) {
        local_made(call->caller, reference, ANY_OBJECT, 0);
    }
    return (Known){kind, NULL};
}

static inline Known identify(AgentCall *call, const char *name, jobject reference) {
    LocalRecord *local = table_find(&call->caller->locals, reference);
    if (local && local_is_live(call->caller, local)) return (Known){JNILocalRefType, &local->type};
    Known known = recent_global(call->caller, reference);
    return known.kind == UNSURE ? identify_slowly(call, name, reference) : known;
}

static bool check_type(AgentCall *call, const char *name, jobject object, uint8_t *remembered,
                       ObjectType wanted) {
    if (type_implies(remembered ? *remembered : ANY_OBJECT, wanted)) return true;
    if (!can_ask(call)) return false;
    ObjectType type = type_of_object(call, object, wanted);
    if (remembered) *remembered = type;
    if (type_implies(type, wanted)) return true;
    finding(call, WRONG_TYPE, "%s must be %s, and is a %s", name, type_title(wanted),
            class_title_of(call, object).text);
    return false;
}

// The collector may clear a weak reference between any two calls, so questions go through a strong
// one.
static bool check_weak(AgentCall *call, const char *name, jweak weak, ObjectType type,
                       Nullness nullness) {
    if (call->is_jvmti) {
        finding(call, WEAK_REFERENCE, "%s is a weak reference, and JVMTI needs a strong one", name);
        return false;
    }
    if ((type == ANY_OBJECT && nullness == MAY_BE_NULL) || !can_ask(call)) return false;
    jobject strong = vm_jni.NewLocalRef(call->jni, weak);
    if (strong)
        check_type(call, name, strong, NULL, type);
    else if (nullness == NOT_NULL)
        finding(call, WEAK_REFERENCE, "%s is a weak reference whose object is gone", name);
    vm_jni.DeleteLocalRef(call->jni, strong);
    return false;
}

bool check_reference(AgentCall *call, const char *name, jobject reference, ObjectType type,
                     Nullness nullness) {
    if (call->is_faulted || call->is_silent) return false;
    if (!reference) {
        if (nullness == NOT_NULL) finding(call, BAD_ARGUMENT, "%s is NULL", name);
        return false;
    }
    Known known = identify(call, name, reference);
    if (known.kind == JNIWeakGlobalRefType)
        return check_weak(call, name, reference, type, nullness);
    return known.kind > JNIInvalidRefType && check_type(call, name, reference, known.type, type);
}

bool check_object_class(AgentCall *call, const char *name, jclass class) {
    jint status = 0;
    if (!check_reference(call, name, class, A_CLASS, NOT_NULL) || !can_ask(call)) return false;
    if (ASK(GetClassStatus, class, &status) && status & JVMTI_CLASS_STATUS_PRIMITIVE)
        finding(call, WRONG_TYPE, "%s must not be a primitive type", name);
    return !call->is_faulted;
}

void check_deletion(AgentCall *call, jobject reference, jobjectRefType kind) {
    if (!reference) return;
    int actual = call->is_silent ? UNSURE : identify(call, "the reference", reference).kind;
    if (actual > JNIInvalidRefType && actual != (int)kind)
        finding(call, WRONG_DELETE, "the reference is a %s one", kind_titles[actual]);
    LocalRecord *local = table_find(&call->caller->locals, reference);
    if (local && local_is_live(call->caller, local)) {
        if (kind == JNILocalRefType) local_deleted(call->caller, local);
    } else if (actual != JNILocalRefType) {
        ledger_settle(&global_ledger, call, reference);
    }
}
