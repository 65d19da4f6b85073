// Bounded waits. They count polls, because the wall clock does not follow the mock's virtual one.
#ifndef SUPPORT_WAIT_H
#define SUPPORT_WAIT_H

#include <stdbool.h>

// Polls for about five seconds. It yields no verdict: test the condition again, or print it.
#define WAIT_UNTIL(condition)                                          \
    for (int polls_ = 0; !(condition) && wait_pause(polls_); polls_++) \
    (void)0

// Pauses after that many polls; false once the bound is reached.
bool wait_pause(int polls);

// Laps on the calling thread, so that what must not happen has had its chance to.
void let_others_run(void);

#endif
