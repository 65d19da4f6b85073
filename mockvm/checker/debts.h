// What native code has been given and must give back: memory and global references.
#pragma once

#include "checker/findings.h"

// Owed since the innermost crossing. `thing` is what a report calls one of them, and `remedy` the
// function that gives it back.
typedef struct {
    FindingKind kind;
    const char *thing, *remedy;
} DebtKind;

void debt_add(void *key, const DebtKind *kind);
bool debt_is_of(const void *key, const DebtKind *kind);
void debt_settle(const void *key);
// One finding for each place, oldest first.
void debts_report(void);
