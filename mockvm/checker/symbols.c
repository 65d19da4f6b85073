#include "checker/symbols.h"

#include <dlfcn.h>
#include <link.h>

#include "util/bytes.h"
#include "util/map.h"

// A copy, since nothing says that a file's offsets are aligned or within it.
static bool read_at(const Bytes *file, uint64_t offset, void *into, size_t size) {
    if (offset > file->length || size > file->length - offset) return false;
    memcpy(into, file->data + offset, size);
    return true;
}

static bool read_section(const Bytes *file, unsigned index, ElfW(Shdr) * section) {
    ElfW(Ehdr) header;
    return read_at(file, 0, &header, sizeof header) && index < header.e_shnum &&
           read_at(file, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static Symbol function_in_table(const Bytes *file, const ElfW(Shdr) * table, uintptr_t offset) {
    ElfW(Shdr) names;
    ElfW(Sym) entry;
    if (!read_section(file, table->sh_link, &names)) return NULL;
    for (uint64_t at = 0; at < table->sh_size; at += sizeof entry) {
        if (!read_at(file, table->sh_offset + at, &entry, sizeof entry)) break;
        if (ELF64_ST_TYPE(entry.st_info) != STT_FUNC || offset - entry.st_value >= entry.st_size)
            continue;
        uint64_t start = names.sh_offset + entry.st_name;
        if (start >= file->length) break;
        const char *name = (const char *)file->data + start;
        // A compiler's copies of a function have names such as "walk.isra.0".
        const char *end = name + strnlen(name, file->length - start);
        const char *dot = memchr(name, '.', end - name);
        return symbol_of(name, (dot ? dot : end) - name);
    }
    return NULL;
}

// dladdr knows only exported functions, and an agent's callbacks are static.
static Symbol static_function(Symbol path, uintptr_t offset) {
    static Map files;
    Bytes *file = map_get(&files, path);
    if (!file) {
        map_put(&files, path, file = NEW(Bytes));
        bytes_add_file(file, path);
    }
    ElfW(Shdr) section;
    for (unsigned index = 0; read_section(file, index, &section); index++)
        if (section.sh_type == SHT_SYMTAB) return function_in_table(file, &section, offset);
    return NULL;
}

const CodePlace *code_place(const void *address) {
    static Map places;
    CodePlace *place = map_get(&places, address);
    if (place) return place;
    map_put(&places, address, place = NEW(CodePlace));
    Dl_info info;
    if (!dladdr(address, &info)) {
        *place = (CodePlace){.file = symbol("generated code"), .offset = (uintptr_t)address};
        return place;
    }
    place->file = symbol(info.dli_fname);
    // A program that cannot be moved has whole addresses in its tables.
    bool is_movable = ((const ElfW(Ehdr) *)info.dli_fbase)->e_type == ET_DYN;
    place->offset = (uintptr_t)address - (is_movable ? (uintptr_t)info.dli_fbase : 0);
    place->function =
        info.dli_sname ? symbol(info.dli_sname) : static_function(place->file, place->offset);
    return place;
}
