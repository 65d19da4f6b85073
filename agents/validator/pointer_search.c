#include "pointer_search.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "table.h"

enum { PAGES_AT_ONCE = 4096, LINE_SIZE = 512 };

typedef struct {
    Sought *list;
    size_t count, page_size;
    int memory; // a file, since other threads may unmap what is being read
    uintptr_t *page;
} Search;

// By falling address, which is by rising inverse.
static int compare(const void *first, const void *second) {
    uintptr_t a = ((const Sought *)first)->inverted, b = ((const Sought *)second)->inverted;
    return (a > b) - (a < b);
}

static void note_word(const Search *search, uintptr_t word, uintptr_t found_at) {
    size_t low = 0, high = search->count;
    if (~word > search->list[high - 1].inverted) return;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (search->list[middle].inverted < ~word)
            low = middle + 1;
        else
            high = middle;
    }
    Sought *thing = &search->list[low];
    uintptr_t offset = thing->inverted - ~word;
    bool is_from_itself = thing->inverted - ~found_at < thing->size;
    if ((offset == 0 || offset < thing->size) && !is_from_itself) thing->is_held = true;
}

// Pages that were never touched are skipped. Most of a VM's heap and stacks are such.
static void search_mapping(const Search *search, uintptr_t start, uintptr_t end, bool is_swapped) {
    size_t size = search->page_size;
    unsigned char resident[PAGES_AT_ONCE];
    for (; start < end; start += PAGES_AT_ONCE * size) {
        size_t pages = (end - start) / size < PAGES_AT_ONCE ? (end - start) / size : PAGES_AT_ONCE;
        bool reads_all = is_swapped || mincore((void *)start, pages * size, resident) != 0;
        for (size_t i = 0; i < pages; i++) {
            uintptr_t address = start + i * size;
            if (!reads_all && !(resident[i] & 1)) continue;
            if (pread(search->memory, search->page, size, (off_t)address) != (ssize_t)size)
                continue;
            for (size_t word = 0; word < size / sizeof(uintptr_t); word++)
                note_word(search, search->page[word], address + word * sizeof(uintptr_t));
        }
    }
}

static void search_mappings(const Search *search, FILE *mappings) {
    uintptr_t start = 0, end = 0, from, to, swapped;
    char line[LINE_SIZE], access[5];
    // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the kernel writes these lines.
    while (fgets(line, sizeof line, mappings)) {
        if (sscanf(line, "%" SCNxPTR "-%" SCNxPTR " %4s", &from, &to, access) == 3) {
            start = from;
            end = access[1] == 'w' && access[3] == 'p' ? to : from;
        } else if (sscanf(line, "Swap: %" SCNuPTR, &swapped) == 1) {
            search_mapping(search, start, end, swapped);
        }
    }
    // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
}

void search_for_pointers(Sought *list, size_t count) {
    if (!count) return;
    qsort(list, count, sizeof *list, compare);
    Search search = {list, count, (size_t)sysconf(_SC_PAGESIZE),
                     open("/proc/self/mem", O_RDONLY | O_CLOEXEC), NULL};
    FILE *mappings = search.memory < 0 ? NULL : fopen("/proc/self/smaps", "re");
    for (size_t i = 0; i < count; i++)
        list[i].is_held = !mappings;
    if (mappings) {
        search.page = new_record(search.page_size);
        search_mappings(&search, mappings);
        free(search.page);
        (void)fclose(mappings);
    }
    if (search.memory >= 0) close(search.memory);
}
