#include "memory.h"

#include <stdlib.h>
#include <string.h>

#include "asking.h"
#include "findings.h"

// The fence ends in a zero, so that a text that is read after its deallocation ends there. Only the
// start of a large block is filled, since filling all would touch pages that were never used.
enum { FENCE_SIZE = 32, MOST_FILLED = 1 << 20 };

static atomic_bool has_unknown_blocks;

void expect_unknown_blocks(void) {
    has_unknown_blocks = true;
}

static bool is_all_poison(const unsigned char *bytes, size_t size) {
    return !size || (bytes[0] == POISON && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static size_t filled_size(const Debt *debt) {
    return debt->size < MOST_FILLED ? debt->size : MOST_FILLED;
}

// HotSpot ends the result of GetStringChars with a zero, and code that relies on it must go on
// working.
static size_t terminator_size(const Debt *debt) {
    return debt->asset == STRING_CHARS ? sizeof(jchar) : 0;
}

static void set_fence(unsigned char *block, const Debt *debt) {
    memset(block + debt->size, POISON, FENCE_SIZE - 1);
    memset(block + debt->size, 0, terminator_size(debt));
    block[debt->size + FENCE_SIZE - 1] = 0;
}

static bool is_overrun(const unsigned char *block, const Debt *debt) {
    size_t skipped = terminator_size(debt);
    return debt->is_guarded &&
           !is_all_poison(block + debt->size + skipped, FENCE_SIZE - 1 - skipped);
}

static bool is_written_late(const unsigned char *block, const Debt *debt) {
    return debt->is_guarded && !is_all_poison(block, filled_size(debt));
}

static unsigned char *new_guarded(AgentCall *call, const void *contents, Debt debt) {
    unsigned char *block = malloc(debt.size + FENCE_SIZE);
    if (!block) return NULL;
    if (contents) memcpy(block, contents, debt.size);
    set_fence(block, &debt);
    debt.is_guarded = true;
    ledger_add(&block_ledger, call, block, debt);
    return block;
}

void gives_unguarded_block(AgentCall *call, void *memory) {
    if (memory) ledger_add(&block_ledger, call, memory, (Debt){.asset = JVMTI_BLOCK});
}

static void replace(AgentCall *call, jvmtiEnv *real, unsigned char **memory, size_t size,
                    bool has_contents) {
    if (!*memory) return;
    unsigned char *copy = new_guarded(call, has_contents ? *memory : NULL,
                                      (Debt){.asset = JVMTI_BLOCK, .size = size});
    if (!copy) {
        gives_unguarded_block(call, *memory);
        return;
    }
    (*real)->Deallocate(real, *memory);
    *memory = copy;
}

void gives_block(AgentCall *call, jvmtiEnv *real, void *memory, size_t size) {
    replace(call, real, memory, size, true);
}

void gives_text(AgentCall *call, jvmtiEnv *real, char **text) {
    if (*text) gives_block(call, real, text, strlen(*text) + 1);
}

void gives_empty_block(AgentCall *call, jvmtiEnv *real, unsigned char **memory, size_t size) {
    replace(call, real, memory, size, false);
}

void *gives_lent(AgentCall *call, Asset asset, const void *original, size_t size,
                 jboolean *is_copy) {
    if (!original) return NULL;
    Debt debt = {.asset = asset, .size = size, .original = (void *)original};
    void *copy = new_guarded(call, original, debt);
    if (copy && is_copy) *is_copy = JNI_TRUE;
    if (!copy) expect_unknown_blocks();
    return copy ? copy : (void *)original;
}

static void report_late_write(const Debt *debt) {
    finding_at(debt->returned_at, USE_AFTER_DEALLOCATE,
               "the memory was written to after it was given back here");
}

// Frees the blocks that have been held back longest. Gives the debt of one that was written to.
static Debt make_room(LedgerPage *page) {
    Debt debt, damaged = {0};
    for (const void *block; page_evict(page, &block, &debt);) {
        if (is_written_late(block, &debt)) damaged = debt;
        if (debt.is_guarded) free((void *)block);
    }
    return damaged;
}

static void report_wrong_return(AgentCall *call, const Debt *debt, Asset asset) {
    if (debt->is_returned)
        related_finding(call, DOUBLE_DEALLOCATE, debt->returned_at, "first deallocated",
                        "the memory has been deallocated already");
    else if (debt->asset != asset)
        related_finding(call, WRONG_DEALLOCATOR, debt->made_at, "allocated",
                        "the memory must be given to %s", asset_remedy(debt->asset));
}

// Gives what the VM must get. With `keeps`, native code goes on using the block.
static void *take(AgentCall *call, Asset asset, unsigned char *block, bool copies_back,
                  bool keeps) {
    if (!block) return NULL;
    Spot *spot = spot_of(call);
    LedgerPage *page = page_lock(ledger_page(&block_ledger, block));
    Debt damaged = make_room(page), *record = table_find(&page->debts, block);
    Debt debt = record ? *record : (Debt){0};
    bool is_owed = record && !debt.is_returned;
    bool was_overrun = is_owed && is_overrun(block, &debt);
    if (was_overrun) set_fence(block, &debt);
    if (is_owed && copies_back && debt.original) memcpy(debt.original, block, debt.size);
    if (is_owed && !keeps) {
        memset(block, POISON, filled_size(&debt));
        page_note_return(page, block, record, spot);
    }
    page_unlock(page);

    if (damaged.is_returned) report_late_write(&damaged);
    if (!record) {
        if (call->is_silent || has_unknown_blocks) return block;
        finding(call, FOREIGN_DEALLOCATE, "the memory is not from %s, or was deallocated long ago",
                asset == JVMTI_BLOCK ? "JVMTI" : "JNI");
        return NULL;
    }
    report_wrong_return(call, &debt, asset);
    if (was_overrun)
        related_finding(call, BUFFER_OVERRUN, debt.made_at, "allocated",
                        "something was written past the end of this block of %zu bytes", debt.size);
    if (!is_owed || debt.asset != asset) return NULL;
    return debt.is_guarded ? debt.original : block;
}

unsigned char *take_block(AgentCall *call, unsigned char *memory) {
    return take(call, JVMTI_BLOCK, memory, false, false);
}

void *take_lent(AgentCall *call, Asset asset, const void *memory, jint mode) {
    return take(call, asset, (void *)memory, mode != JNI_ABORT, mode == JNI_COMMIT);
}

unsigned char *take_class_file(AgentCall *call, unsigned char *memory, jint length) {
    Debt debt = {0};
    if (ledger_read(&block_ledger, memory, &debt) && debt.is_guarded && length > (jlong)debt.size) {
        related_finding(call, BAD_ARGUMENT, debt.made_at, "allocated",
                        "the length is %d, and the block has %zu bytes", (int)length, debt.size);
        length = (jint)debt.size;
    }
    unsigned char *copy = NULL;
    if (length > 0 && ASK(Allocate, length, &copy)) memcpy(copy, memory, length);
    forget_answer(take_block(call, memory));
    return copy;
}

bool validator_may_free(const char *function, const void *place, const void *memory) {
    Debt debt;
    if (!memory || !ledger_read(&block_ledger, memory, &debt)) return true;
    // The address of an unguarded block goes back to malloc as soon as it is deallocated.
    if (debt.is_returned && !debt.is_guarded) return true;
    AgentCall call;
    call_open(&call, function, place);
    take(&call, (Asset)-1, (void *)memory, false, false);
    call_close(&call);
    return false;
}

bool check_not_deallocated(AgentCall *call, const char *name, const void *memory) {
    Debt debt;
    // An empty block begins with its fence, which is POISON too.
    if (!memory || *(const unsigned char *)memory != POISON ||
        !ledger_read(&block_ledger, memory, &debt) || !debt.is_returned || !debt.is_guarded)
        return true;
    related_finding(call, USE_AFTER_DEALLOCATE, debt.returned_at, "deallocated",
                    "%s has been deallocated", name);
    return false;
}

void check_all_blocks(void) {
    for (LedgerPage *page = block_ledger.pages; page < block_ledger.pages + LEDGER_PAGES; page++) {
        page_lock(page);
        size_t cursor = 0;
        const void *block;
        for (const Debt *debt; (debt = table_next(&page->debts, &cursor, &block));) {
            if (debt->is_returned && is_written_late(block, debt)) report_late_write(debt);
            if (!debt->is_returned && is_overrun(block, debt))
                finding_at(debt->made_at, BUFFER_OVERRUN,
                           "something was written past the end of this block of %zu bytes",
                           debt->size);
        }
        page_unlock(page);
    }
}
