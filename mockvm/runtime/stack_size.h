// How deep a thread may go. Frames are not on the C stack, so a thread's stack size is only a
// budget that each frame draws on. The prices let a recursion go somewhat deeper than compiled code
// does on HotSpot with the same size, and they are the same on every host.
#pragma once

#include "util/memory.h"

enum {
    DEFAULT_STACK_SIZE = 1 << 20,
    SMALLEST_STACK_SIZE = 32 << 10,
    LARGEST_STACK_SIZE = 1 << 30,
    FRAME_PRICE = 24,
    SLOT_PRICE = 2,
    CALL_FROM_C_PRICE = 384, // through JNI, reflection or a class initializer
};

// The nearest size that a thread can have.
int32_t usable_stack_size(int64_t requested);

// A call from C into Java does use the C stack, of which a large stack size promises no more.
bool c_stack_is_nearly_full(void);
