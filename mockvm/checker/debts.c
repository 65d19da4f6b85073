#include "checker/debts.h"

#include "util/map.h"

typedef struct {
    Link link;
    const DebtKind *kind;
    Site site;
    size_t alike; // in the oldest of a place: how many the place has
} Debt;

static List debts;
static Map debts_by_key;

void debt_add(void *key, const DebtKind *kind) {
    Debt *debt = must_copy(&(Debt){.kind = kind, .site = site_here()}, sizeof(Debt));
    list_append(&debts, &debt->link);
    map_put(&debts_by_key, key, debt);
}

bool debt_is_of(const void *key, const DebtKind *kind) {
    const Debt *debt = map_get(&debts_by_key, key);
    return debt && debt->kind == kind;
}

void debt_settle(const void *key) {
    Debt *debt = map_remove(&debts_by_key, key);
    if (debt) list_remove(&debts, &debt->link);
    free(debt);
}

void debts_report(void) {
    Map oldest = {0};
    FOR_EACH_LINK(link, &debts) {
        Debt *debt = CONTAINER_OF(link, Debt, link);
        Symbol place = finding_key(&debt->site, debt->kind->kind);
        if (!map_get(&oldest, place)) map_put(&oldest, place, debt);
        ((Debt *)map_get(&oldest, place))->alike++;
    }
    map_clear(&oldest);
    FOR_EACH_LINK(link, &debts) {
        const Debt *debt = CONTAINER_OF(link, Debt, link);
        if (!debt->alike) continue;
        finding_at(&debt->site, debt->kind->kind, "%zu %s%s from here %s never given to %s",
                   debt->alike, debt->kind->thing, debt->alike == 1 ? "" : "s",
                   debt->alike == 1 ? "was" : "were", debt->kind->remedy);
    }
}
