// A library calls an imported function through a word that the dynamic linker fills in, and its
// relocations say where that word is. Every 64-bit Linux has relocations of the form Rela.
#include "imports.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../caller.h"

typedef struct {
    bool (*is_wanted)(const char *path, const void *data);
    const void *data;
    const Redirection *redirections;
    int changed;
} Request;

typedef struct {
    const struct dl_phdr_info *loaded;
    const ElfW(Dyn) * dynamic;
    uintptr_t read_only_start, read_only_end;
} Library;

static uintptr_t dynamic_value(const Library *library, ElfW(Sxword) tag) {
    for (const ElfW(Dyn) *entry = library->dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag) return entry->d_un.d_val;
    return 0;
}

// glibc adds the library's base to these addresses in place, and musl does not.
static const void *dynamic_address(const Library *library, ElfW(Sxword) tag) {
    uintptr_t value = dynamic_value(library, tag), base = library->loaded->dlpi_addr;
    return (void *)(value && value < base ? base + value : value);
}

static bool overwrite(const Library *library, uintptr_t address, void *value) {
    uintptr_t size = (uintptr_t)sysconf(_SC_PAGESIZE), page = address & -size;
    bool is_read_only =
        page >= (library->read_only_start & -size) && page < (library->read_only_end & -size);
    if (mprotect((void *)page, size, PROT_READ | PROT_WRITE) != 0) return false;
    *(void *_Atomic *)address = value;
    if (is_read_only) mprotect((void *)page, size, PROT_READ);
    return true;
}

static void redirect_in(const Library *library, ElfW(Sxword) table, ElfW(Sxword) size,
                        Request *request) {
    const ElfW(Rela) *relocations = dynamic_address(library, table);
    const ElfW(Sym) *symbols = dynamic_address(library, DT_SYMTAB);
    const char *names = dynamic_address(library, DT_STRTAB);
    size_t count =
        relocations && symbols && names ? dynamic_value(library, size) / sizeof *relocations : 0;
    for (size_t i = 0; i < count; i++) {
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        if (symbol == symbols || symbol->st_shndx != SHN_UNDEF || relocations[i].r_addend) continue;
        for (const Redirection *each = request->redirections; each->name; each++)
            if (strcmp(names + symbol->st_name, each->name) == 0)
                request->changed +=
                    overwrite(library, library->loaded->dlpi_addr + relocations[i].r_offset,
                              each->replacement);
    }
}

static int visit(struct dl_phdr_info *loaded, UNUSED size_t size, void *data) {
    Request *request = data;
    Library library = {.loaded = loaded};
    for (int i = 0; i < loaded->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &loaded->dlpi_phdr[i];
        uintptr_t start = loaded->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC) library.dynamic = (void *)start;
        if (segment->p_type != PT_GNU_RELRO) continue;
        library.read_only_start = start;
        library.read_only_end = start + segment->p_memsz;
    }
    if (library.dynamic && request->is_wanted(loaded->dlpi_name, request->data)) {
        redirect_in(&library, DT_JMPREL, DT_PLTRELSZ, request);
        redirect_in(&library, DT_RELA, DT_RELASZ, request);
    }
    return 0;
}

int redirect_imports(bool (*is_wanted)(const char *path, const void *data), const void *data,
                     const Redirection *redirections) {
    Request request = {is_wanted, data, redirections, 0};
    dl_iterate_phdr(visit, &request);
    return request.changed;
}
