// The memory that JVMTI and JNI hand out: leaks, wrong deallocation, and failure on demand.
#include <inttypes.h>
#include <malloc.h>

#include "checker/checker.h"
#include "checker/debts.h"
#include "checker/parts.h"
#include "jvmti/arguments.h"
#include "util/report.h"

// Deallocated blocks are held back, or malloc would give a second Deallocate a new block to free.
enum { QUARANTINE_BLOCKS = 4096, QUARANTINE_BYTES = 64 << 20, POISON = 0xDD };

typedef struct {
    Link link;
    void *memory;
    Site site;
} Deallocation;

static const DebtKind allocated = {MEMORY_LEAK, "block", "Deallocate"};
static const DebtKind lent = {MEMORY_LEAK, "block", "its Release function"};

static uint64_t allocation_count;
static List quarantine;
static Map deallocations;
static size_t quarantined_bytes;

static void *allocate(size_t size) {
    if (++allocation_count == checker_options.failing_allocation) {
        Site site = site_here();
        report("allocation %" PRIu64 " fails, in %s", allocation_count, site.call);
        site_print(&site, "called");
        return NULL;
    }
    void *memory = malloc(size);
    if (memory && checker_options.enabled) debt_add(memory, &allocated);
    return memory;
}

static void hold_back(void *memory) {
    while (deallocations.count >= QUARANTINE_BLOCKS || quarantined_bytes > QUARANTINE_BYTES) {
        Deallocation *oldest = CONTAINER_OF(list_take(&quarantine), Deallocation, link);
        map_remove(&deallocations, oldest->memory);
        quarantined_bytes -= malloc_usable_size(oldest->memory);
        free(oldest->memory);
        free(oldest);
    }
    size_t size = malloc_usable_size(memory);
    memset(memory, POISON, size < QUARANTINE_BYTES ? size : QUARANTINE_BYTES);
    quarantined_bytes += size;
    Deallocation *newest =
        must_copy(&(Deallocation){.memory = memory, .site = site_here()}, sizeof *newest);
    list_append(&quarantine, &newest->link);
    map_put(&deallocations, memory, newest);
}

static void release(void *memory) {
    if (!memory) return;
    const Deallocation *earlier = map_get(&deallocations, memory);
    if (debt_is_of(memory, &allocated)) {
        debt_settle(memory);
        hold_back(memory);
    } else if (!earlier) {
        FINDING(FOREIGN_DEALLOCATE, "the memory is not from JVMTI, or was deallocated long ago");
    } else if (FINDING(DOUBLE_DEALLOCATE, "the memory has been deallocated already")) {
        site_print(&earlier->site, "first deallocated");
    }
}

void watch_memory(void) {
    agent_memory.allocate = allocate;
    if (checker_options.enabled) agent_memory.release = release;
}

void track_lent_memory(void *memory) {
    debt_add(memory, &lent);
}

void report_unreached_allocation(void) {
    if (allocation_count < checker_options.failing_allocation)
        report("no allocation failed: there were only %" PRIu64, allocation_count);
}
