#include "runtime/stack_size.h"

#include <pthread.h>

// Enough for what the VM and native code do between two calls into Java.
enum { C_STACK_RESERVE = 128 << 10 };

int32_t usable_stack_size(int64_t requested) {
    if (requested > LARGEST_STACK_SIZE) return LARGEST_STACK_SIZE;
    return requested < SMALLEST_STACK_SIZE ? SMALLEST_STACK_SIZE : (int32_t)requested;
}

bool c_stack_is_nearly_full(void) {
    static _Thread_local void *lowest_address;
    pthread_attr_t attributes;
    if (!lowest_address && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        size_t size;
        pthread_attr_getstack(&attributes, &lowest_address, &size);
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest_address < C_STACK_RESERVE;
}
