#include "support/roll.h"

void roll_mark(Roll *roll, long long number) {
    if (number < 0 || number >= MANY) return;
    roll->times[number]++;
    roll->total++;
}

Text roll_take(Roll *roll) {
    int missing = 0, repeated = 0;
    for (int number = 0; number < MANY; number++) {
        int times = atomic_exchange(&roll->times[number], 0);
        missing += times == 0;
        repeated += times > 1;
    }
    roll->total = 0;
    if (!missing && !repeated) return text("each of %d once", MANY);
    return text("%d of %d missing, %d repeated", missing, MANY, repeated);
}
