#include "util/pool.h"

#include <sys/mman.h>

enum { FEW_BLOCKS = 1 << 14, HUGE_PAGE = 2 << 20 };

// Only addresses are reserved. Past the end, or if the host refuses, malloc serves again.
#define REGION_SIZE ((size_t)1 << (sizeof(size_t) > 4 ? 34 : 29))

Pool pool;

static bool reserve_region(void) {
    char *start = mmap(NULL, REGION_SIZE + HUGE_PAGE, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return false;
    pool.region = start + (-(uintptr_t)start & (HUGE_PAGE - 1));
    madvise(pool.region, REGION_SIZE, MADV_HUGEPAGE);
    return true;
}

static bool extend_region(void) {
    static bool is_exhausted = POOL_IS_OFF;
    if (is_exhausted || pool.blocks_outside < FEW_BLOCKS) return false;
    is_exhausted = (!pool.region && !reserve_region()) || pool.usable == REGION_SIZE ||
                   mprotect(pool.region + pool.usable, HUGE_PAGE, PROT_READ | PROT_WRITE) != 0;
    if (!is_exhausted) pool.usable += HUGE_PAGE;
    return !is_exhausted;
}

void *pool_take_new(size_t size) {
    if (size > POOL_LARGEST_BLOCK || (pool.used + size > pool.usable && !extend_region())) {
        pool.blocks_outside++;
        return must_malloc(size);
    }
    pool.used += size;
    return pool.region + pool.used - size;
}

void *pool_take_zeroed(size_t size) {
    if (size <= POOL_LARGEST_BLOCK) return memset(pool_take(size), 0, size);
    // calloc leaves the pages of a large array untouched.
    pool.blocks_outside++;
    return must_calloc(1, size);
}
