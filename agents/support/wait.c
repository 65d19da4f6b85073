#define _DEFAULT_SOURCE
#include "support/wait.h"

#include <unistd.h>

enum { QUICK_POLLS = 100, QUICK_MICROS = 50, MAX_POLLS = 5000, SLOW_MICROS = 1000 };

bool wait_pause(int polls) {
    if (polls >= MAX_POLLS) return false;
    usleep(polls < QUICK_POLLS ? QUICK_MICROS : SLOW_MICROS);
    return true;
}

void let_others_run(void) {
    for (int lap = 0; lap < QUICK_POLLS; lap++)
        wait_pause(lap);
}
