// Memory for the small blocks of which a large run has millions: frames, objects and threads.
//
// A small run gets them from malloc, where Valgrind watches each one. Once many
// are in use, further ones are cut from one region of huge pages, with no header. A block that is
// given back waits in a list for the next request of its size. All of it needs the baton.
#pragma once

#include "util/memory.h"

// AddressSanitizer would see no misuse of a pooled block, and would take what those point to for
// leaks.
#if defined(__SANITIZE_ADDRESS__)
#define POOL_IS_OFF true
#elif defined(__has_feature)
#define POOL_IS_OFF __has_feature(address_sanitizer)
#else
#define POOL_IS_OFF false
#endif

enum { POOL_GRAIN = 8, POOL_LARGEST_BLOCK = 512 };

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct {
    char *region;
    size_t used, usable;   // bytes from the region's start
    size_t blocks_outside; // those in use that came from malloc
    FreeBlock *free_lists[POOL_LARGEST_BLOCK / POOL_GRAIN + 1]; // by size
} Pool;

extern Pool pool;

NEVER_NULL void *pool_take_new(size_t size);

// The size is a multiple of POOL_GRAIN, and not 0. The content is undefined.
static inline void *pool_take(size_t size) {
    FreeBlock *block = size <= POOL_LARGEST_BLOCK ? pool.free_lists[size / POOL_GRAIN] : NULL;
    if (!block) return pool_take_new(size);
    pool.free_lists[size / POOL_GRAIN] = block->next;
    return block;
}

NEVER_NULL void *pool_take_zeroed(size_t size);

// The size is the one with which the block was taken.
static inline void pool_give_back(void *memory, size_t size) {
    if ((uintptr_t)memory - (uintptr_t)pool.region < pool.used) {
        FreeBlock *block = memory;
        block->next = pool.free_lists[size / POOL_GRAIN];
        pool.free_lists[size / POOL_GRAIN] = block;
    } else {
        pool.blocks_outside--;
        free(memory);
    }
}
