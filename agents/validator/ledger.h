// A ledger has a *debt* for each thing that native code has been given and must give back. The
// latest things that were given back stay in it, so that a second use of one is recognized.
//
// It is split by address into pages with a lock each, so that threads seldom meet.
#pragma once

#include "spots.h"

typedef enum {
    JVMTI_BLOCK,
    ARRAY_ELEMENTS,
    STRING_CHARS,
    STRING_UTF,
    GLOBAL_REFERENCE,
    WEAK_GLOBAL_REFERENCE,
    A_RAW_MONITOR,
} Asset;

// What a message calls one, and the function that gives it back.
const char *asset_title(Asset asset);
const char *asset_remedy(Asset asset);

typedef struct {
    Spot *made_at; // NULL if the code that has it is not judged
    Spot *returned_at;
    void *original; // the VM's memory that this is a copy of, if the VM wants that back
    size_t size;
    uint32_t call_number; // the same for the things of one call
    uint8_t asset;
    bool is_returned, is_guarded;
    bool opens_occasion; // it is the first thing from its spot in a round of the thread's work
    bool is_entrusted;   // the VM keeps it for native code, as a tag for one
} Debt;

enum { LEDGER_PAGES = 64, REMEMBERED_IN_PAGE = 128, REMEMBERED_BYTES_IN_PAGE = 1 << 20 };

typedef struct {
    _Alignas(64) pthread_spinlock_t lock;
    atomic_uint returns;
    Table debts;
    const void *returned[REMEMBERED_IN_PAGE]; // a ring
    // Nothing reads these. They tell a leak checker that the blocks are held back on purpose.
    const void *held_back[REMEMBERED_IN_PAGE];
    unsigned oldest, returned_count;
    size_t returned_bytes;
} LedgerPage;

typedef struct {
    LedgerPage pages[LEDGER_PAGES];
} Ledger;

extern Ledger block_ledger, global_ledger, monitor_ledger;

static inline LedgerPage *ledger_page(Ledger *ledger, const void *thing) {
    return &ledger->pages[scatter(thing) >> 40 & (LEDGER_PAGES - 1)];
}

void ledgers_start(void);
void ledger_add(Ledger *ledger, AgentCall *call, const void *thing, Debt debt);
// False if the ledger does not know the thing.
bool ledger_read(Ledger *ledger, const void *thing, Debt *copy);
void ledger_entrust(const void *thing);

// No call of the VM may come between these two.
LedgerPage *page_lock(LedgerPage *page);
void page_unlock(LedgerPage *page);
// Takes the oldest returned thing out of the page, if there is no room for one more.
bool page_evict(LedgerPage *page, const void **thing, Debt *debt);
// There must be room.
void page_note_return(LedgerPage *page, const void *thing, Debt *debt, Spot *returned_at);
// All in one, for a thing that is no memory. Does nothing unless it is owed.
void ledger_settle(Ledger *ledger, AgentCall *call, const void *thing);
