// What the generated mutants are written with. planter.c puts one of them in the VM's way.
#ifndef MUTANTS_PLANTER_H
#define MUTANTS_PLANTER_H

#include <jvmti.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void (*Entry)(void);

// `offset` is that of a function in the VM's table, or of an event in an agent's callbacks.
typedef struct {
    const char *name;
    bool is_event;
    size_t offset;
    Entry wrapper;
} Mutant;

extern const Mutant mutants[]; // ends with one that has no name

// The VM's own functions, and the callback that an environment has set for the mutant's event.
extern struct jvmtiInterface_1_ truth;
Entry callback_of(jvmtiEnv *env);

// Tells the runner that the bug has had an effect, which a case could then have seen.
void note_strike(void);

// How often it has been called.
int count_one(void);
bool is_virtual(jthread thread);
// The last id before this one that was another; NULL if there is none yet.
void *earlier_id(void *id);

bool is_foreign(const char *text);
char *copy_of(const char *text);
// Changes the last character of a text, or its characters outside ASCII, in place.
void misspell(const char *text);
void mangle(const char *text);

#endif
