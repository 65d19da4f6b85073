// References that are used out of their time or their thread, or never deleted.
#include "jni/references.h"

#include "checker/debts.h"
#include "checker/parts.h"

static const DebtKind global = {GLOBAL_LEAK, "global reference", "DeleteGlobalRef"};
static const DebtKind weak = {GLOBAL_LEAK, "weak global reference", "DeleteWeakGlobalRef"};

void check_reference(jobject reference) {
    const Thread *owner = reference_owner(reference);
    if (owner && owner != thread_current())
        FINDING(FOREIGN_LOCAL, "the local reference belongs to %s", thread_title(owner));
    jobjectRefType former = former_reference_type(reference);
    if (former == JNILocalRefType)
        FINDING(STALE_LOCAL, "the local reference has been deleted, or its frame has ended");
    else if (former != JNIInvalidRefType)
        FINDING(STALE_GLOBAL, "the %s has been deleted",
                former == JNIGlobalRefType ? global.thing : weak.thing);
}

void track_global(jobject reference) {
    debt_add(reference, reference_type(reference) == JNIGlobalRefType ? &global : &weak);
}
