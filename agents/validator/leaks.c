// What native code still has at the end.
//
// Most of that is no leak: an agent keeps its classes and tables for as long as the process lives.
// A leak is what keeps growing, and a spot shows that in one of two ways. It has *lost* the results
// of several calls, so that no pointer to them is left anywhere. Or it holds on to something from
// each of very many rounds of work, and has never given anything back.
#include <inttypes.h>
#include <stdlib.h>

#include "findings.h"
#include "memory.h"
#include "monitors.h"
#include "pointer_search.h"

enum { HOARDING_OCCASIONS = 4096 };

static Ledger *const ledgers[] = {&block_ledger, &global_ledger, &monitor_ledger};

typedef struct {
    Sought *list;
    size_t count, capacity;
} Suspects;

static void for_each_debt(void (*visit)(const void *thing, const Debt *debt, Suspects *suspects),
                          Suspects *suspects) {
    for (size_t at = 0; at < COUNT_OF(ledgers) * LEDGER_PAGES; at++) {
        LedgerPage *page = &ledgers[at / LEDGER_PAGES]->pages[at % LEDGER_PAGES];
        page_lock(page);
        size_t cursor = 0;
        const void *thing;
        for (const Debt *debt; (debt = table_next(&page->debts, &cursor, &thing));)
            if (!debt->is_returned && debt->made_at) visit(thing, debt, suspects);
        page_unlock(page);
    }
}

static void add_to_balance(UNUSED const void *thing, const Debt *debt, Suspects *suspects) {
    Balance *balance = &debt->made_at->balance;
    balance->asset = debt->asset;
    balance->things++;
    balance->occasions += debt->opens_occasion && !debt->is_entrusted;
    suspects->capacity++;
}

// Nobody destroys the raw monitors that last as long as the process.
static bool is_leftover(Asset asset) {
    return validator_host.reports_all_leftovers && asset != A_RAW_MONITOR;
}

static void add_suspect(const void *thing, const Debt *debt, Suspects *suspects) {
    if (debt->made_at->balance.things < LOST_CALLS || debt->is_entrusted ||
        is_leftover(debt->asset) || suspects->count == suspects->capacity)
        return;
    suspects->list[suspects->count++] =
        (Sought){~(uintptr_t)thing, debt->size, debt->made_at, debt->call_number, false};
}

static void note_lost(Balance *balance, uint32_t call_number) {
    for (uint32_t i = 0; i < balance->lost_count; i++)
        if (balance->lost_calls[i] == call_number) return;
    if (balance->lost_count < LOST_CALLS) balance->lost_calls[balance->lost_count++] = call_number;
}

static void count_lost(Suspects *suspects) {
    suspects->list = new_record((suspects->capacity + 1) * sizeof(Sought));
    for_each_debt(add_suspect, suspects);
    search_for_pointers(suspects->list, suspects->count);
    for (const Sought *thing = suspects->list; thing < suspects->list + suspects->count; thing++)
        if (!thing->is_held) note_lost(&((Spot *)thing->owner)->balance, thing->number);
    free(suspects->list);
}

static void report_leak(Spot *spot) {
    const Balance *balance = &spot->balance;
    bool is_hoarding = balance->occasions >= HOARDING_OCCASIONS && !spot->has_given_back;
    bool is_lost = is_leftover(balance->asset) || balance->lost_count == LOST_CALLS;
    if (!balance->things || !(is_lost || is_hoarding)) return;
    MistakeKind kind = balance->asset == A_RAW_MONITOR      ? MONITOR_LEAK
                       : balance->asset >= GLOBAL_REFERENCE ? GLOBAL_LEAK
                                                            : MEMORY_LEAK;
    bool is_one = balance->things == 1;
    counted_finding_at(
        spot, kind, balance->things, "%" PRIu64 " %s%s from here %s never given to %s%s",
        balance->things, asset_title(balance->asset), is_one ? "" : "s", is_one ? "was" : "were",
        asset_remedy(balance->asset), is_lost ? "" : ", and their number only grows");
}

void validator_finish(void) {
    static atomic_flag has_finished = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_finished)) return;
    check_all_blocks();
    report_held_monitors();
    Suspects suspects = {0};
    for_each_debt(add_to_balance, &suspects);
    count_lost(&suspects);
    for (Spot *spot = oldest_spot; spot; spot = spot->younger)
        report_leak(spot);
    validator_recount();
}
