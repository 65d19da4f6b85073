#include "libraries.h"

#include <ffi.h>
#include <link.h>

#include "caller.h"

typedef struct Extent {
    struct Extent *next;
    uintptr_t start, end;
} Extent;

static Extent own, libffi;
static Extent *_Atomic judged;

static bool holds(const Extent *extent, const void *address) {
    return (uintptr_t)address >= extent->start && (uintptr_t)address < extent->end;
}

// The extent begins as the address to look for.
static int widen_to_library(struct dl_phdr_info *library, UNUSED size_t size, void *data) {
    Extent whole = {.start = UINTPTR_MAX}, *extent = data;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD) continue;
        if (start < whole.start) whole.start = start;
        if (start + segment->p_memsz > whole.end) whole.end = start + segment->p_memsz;
    }
    if (!holds(&whole, (void *)extent->start)) return false;
    *extent = whole;
    return true;
}

static Extent library_around(const void *address) {
    Extent extent = {.start = (uintptr_t)address};
    dl_iterate_phdr(widen_to_library, &extent);
    return extent;
}

void libraries_start(void) {
    own = library_around(&own);
    libffi = library_around((void *)ffi_call);
}

bool is_own_code(const void *address) {
    return holds(&own, address) || holds(&libffi, address);
}

bool validator_judges(const void *address) {
    if (validator_host.judges_all_code) return true;
    for (const Extent *extent = judged; extent; extent = extent->next)
        if (holds(extent, address)) return true;
    return false;
}

bool validator_judge(const void *address) {
    if (validator_judges(address)) return false;
    Extent *extent = new_record(sizeof *extent);
    *extent = library_around(address);
    extent->next = judged;
    while (!atomic_compare_exchange_weak(&judged, &extent->next, extent)) {
    }
    return true;
}
