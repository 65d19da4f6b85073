// What the executor tells the driver. The file `journal` is mapped into memory, so it is whole
// after a crash, and costs a call no system call. jvmti_gate/hunting/journal.py reads it.
#ifndef HUNT_JOURNAL_H
#define HUNT_JOURNAL_H

#include "hunt/program.h"

typedef enum { NOT_LOADED, LOADED, PLAYING, STUCK, FINISHED } Phase;

typedef struct {
    // How often the instruction got past its guards, and how many threads are in it now.
    atomic_uint made, in_flight;
    // Whether a trusted actor was stuck in it until all threads were resumed.
    atomic_uint has_stalled;
    atomic_uint unused;
    // A bit for each error that its call gave, in the order of errors.def. The last is for others.
    atomic_ullong errors;
} Entry;

typedef struct {
    atomic_uint phase, version;
    // The polls of the main thread, and the instructions that have ended.
    atomic_uint heartbeat, progress;
    // The driver sets it, if the scenario has taken too long in real time.
    atomic_uint is_told_to_stop;
    atomic_uint unused;
    Entry entries[MAX_INSTRUCTIONS];
} Journal;

extern Journal *journal;
// Set when threads are resumed behind the back of a trusted actor. No oracle holds after that.
extern atomic_bool is_rescued;

bool open_journal(void);
void note_error(const Round *r);

#endif
