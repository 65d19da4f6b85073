#include "ledger.h"

Ledger block_ledger, global_ledger, monitor_ledger;

static const struct {
    const char *title, *remedy;
} assets[] = {
    [JVMTI_BLOCK] = {"block", "Deallocate"},
    [ARRAY_ELEMENTS] = {"block", "Release<Type>ArrayElements"},
    [STRING_CHARS] = {"block", "ReleaseStringChars"},
    [STRING_UTF] = {"block", "ReleaseStringUTFChars"},
    [GLOBAL_REFERENCE] = {"global reference", "DeleteGlobalRef"},
    [WEAK_GLOBAL_REFERENCE] = {"weak global reference", "DeleteWeakGlobalRef"},
    [A_RAW_MONITOR] = {"raw monitor", "DestroyRawMonitor"},
};

const char *asset_title(Asset asset) {
    return assets[asset].title;
}

const char *asset_remedy(Asset asset) {
    return assets[asset].remedy;
}

void ledgers_start(void) {
    for (int at = 0; at < LEDGER_PAGES; at++) {
        pthread_spin_init(&block_ledger.pages[at].lock, PTHREAD_PROCESS_PRIVATE);
        pthread_spin_init(&global_ledger.pages[at].lock, PTHREAD_PROCESS_PRIVATE);
        pthread_spin_init(&monitor_ledger.pages[at].lock, PTHREAD_PROCESS_PRIVATE);
    }
}

// A mutex would cost more, and the mock would take each use of one for a step of the program.
LedgerPage *page_lock(LedgerPage *page) {
    while (pthread_spin_trylock(&page->lock) != 0)
        sched_yield();
    return page;
}

void page_unlock(LedgerPage *page) {
    pthread_spin_unlock(&page->lock);
}

void ledger_add(Ledger *ledger, AgentCall *call, const void *thing, Debt debt) {
    debt.made_at = spot_of(call);
    debt.opens_occasion = !call->has_debt && call->opens_occasion;
    call->caller->indebted_calls += !call->has_debt;
    call->has_debt = true;
    debt.call_number = (uint32_t)scatter(call->caller) + call->caller->indebted_calls;
    LedgerPage *page = page_lock(ledger_page(ledger, thing));
    *(Debt *)table_put(&page->debts, thing, sizeof debt) = debt;
    page_unlock(page);
}

bool ledger_read(Ledger *ledger, const void *thing, Debt *copy) {
    LedgerPage *page = page_lock(ledger_page(ledger, thing));
    const Debt *debt = table_find(&page->debts, thing);
    if (debt) *copy = *debt;
    page_unlock(page);
    return debt;
}

static void entrust(Ledger *ledger, const void *thing) {
    LedgerPage *page = page_lock(ledger_page(ledger, thing));
    Debt *debt = table_find(&page->debts, thing);
    if (debt) debt->is_entrusted = true;
    page_unlock(page);
}

void ledger_entrust(const void *thing) {
    // Most tags are small numbers.
    if ((uintptr_t)thing <= UINT32_MAX) return;
    entrust(&block_ledger, thing);
    entrust(&global_ledger, thing);
}

bool page_evict(LedgerPage *page, const void **thing, Debt *debt) {
    while (page->returned_count == REMEMBERED_IN_PAGE ||
           (page->returned_count && page->returned_bytes > REMEMBERED_BYTES_IN_PAGE)) {
        *thing = (void *)~(uintptr_t)page->returned[page->oldest];
        page->held_back[page->oldest] = NULL;
        page->oldest = (page->oldest + 1) % REMEMBERED_IN_PAGE;
        page->returned_count--;
        // The VM may have handed out the same reference again.
        const Debt *found = table_find(&page->debts, *thing);
        if (!found || !found->is_returned) continue;
        *debt = *found;
        page->returned_bytes -= debt->size;
        table_remove(&page->debts, *thing);
        return true;
    }
    return false;
}

void page_note_return(LedgerPage *page, const void *thing, Debt *debt, Spot *returned_at) {
    debt->is_returned = true;
    debt->returned_at = returned_at;
    if (debt->made_at && !debt->made_at->has_given_back) debt->made_at->has_given_back = true;
    unsigned newest = (page->oldest + page->returned_count++) % REMEMBERED_IN_PAGE;
    // Inverted, as the keys of a table are.
    page->returned[newest] = (void *)~(uintptr_t)thing;
    page->held_back[newest] = debt->is_guarded ? thing : NULL;
    page->returned_bytes += debt->size;
    atomic_store_explicit(&page->returns, page->returns + 1, memory_order_release);
}

void ledger_settle(Ledger *ledger, AgentCall *call, const void *thing) {
    Spot *spot = spot_of(call);
    LedgerPage *page = page_lock(ledger_page(ledger, thing));
    page_evict(page, &(const void *){0}, &(Debt){0});
    Debt *debt = table_find(&page->debts, thing);
    if (debt && !debt->is_returned) page_note_return(page, thing, debt, spot);
    page_unlock(page);
}
