#include "journal.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../caller.h"
#include "vm_files.h"

#define PREFIX "jvmti-gate validator: "
#define SUFFIX ".journal"

static int journal = -1;
static pid_t journal_process;
static bool is_printing;
static Registry written_sites;

typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} Record;

static bool begin(Record *record, const char *title) {
    record->stream = open_memstream(&record->text, &record->length);
    if (record->stream) (void)fputs(title, record->stream);
    return record->stream;
}

// Text from a VM or a path may have any byte, and must neither end the field nor steer a terminal.
static void add_text(const Record *record, const char *before, const char *text) {
    (void)fputs(before, record->stream);
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++)
        (void)fprintf(record->stream, *at < ' ' || *at == '%' || *at > '~' ? "%%%02X" : "%c", *at);
}

// A child that native code has forked has the file too, but the findings are not its own.
static void finish(Record *record, int file) {
    (void)fputc('\n', record->stream);
    bool is_whole = fclose(record->stream) == 0;
    if (is_whole && getpid() == journal_process &&
        write(file, record->text, record->length) != (ssize_t)record->length && file == journal) {
        // With no last record, the journal is not taken for that of a clean run.
        perror(PREFIX "cannot write the journal");
        journal = -1;
    }
    free(record->text);
}

typedef struct {
    const char *path, *function;
    uintptr_t offset; // as addr2line takes it
} Place;

static int find_offset(struct dl_phdr_info *library, UNUSED size_t size, void *data) {
    Place *place = data;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD ||
            place->offset - library->dlpi_addr - segment->p_vaddr >= segment->p_memsz)
            continue;
        place->offset -= library->dlpi_addr;
        return true;
    }
    return false;
}

static Place place_of(const void *address) {
    Dl_info info = {0};
    dladdr(address, &info);
    Place place = {info.dli_fname, info.dli_sname, (uintptr_t)address};
    dl_iterate_phdr(find_offset, &place);
    return place;
}

static void add_path(const Record *record, const char *path) {
    char *absolute = path ? realpath(path, NULL) : NULL;
    add_text(record, "\t", absolute ? absolute : path);
    free(absolute);
}

static void write_site(const CallSite *site) {
    Record record;
    if (!site || registry_find(&written_sites, site) || !begin(&record, "site")) return;
    (void)fprintf(record.stream, "\t%p", (const void *)site);
    add_text(&record, "\t", site->function);
    add_text(&record, "\t", site->thread);
    add_text(&record, "\t", site->event);
    add_text(&record, "\t", site->java_method);
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        Place place = place_of(site->frames[depth]);
        add_path(&record, place.path);
        (void)fprintf(record.stream, "\t%" PRIxPTR, place.offset);
    }
    finish(&record, journal);
    registry_add(&written_sites, new_record(sizeof(Registered)), site);
}

static bool begin_about(Record *record, const char *title, const CallSite *site, MistakeKind kind,
                        uint64_t count) {
    if (journal < 0 || !begin(record, title)) return false;
    (void)fprintf(record->stream, "\t%p\t%s\t%" PRIu64, (const void *)site, mistake_names[kind],
                  count);
    return true;
}

static void write_finding(const char *title, const Finding *finding) {
    Record record;
    if (!begin_about(&record, title, finding->site, finding->kind, finding->count)) return;
    write_site(finding->site);
    write_site(finding->related);
    add_text(&record, "\t", finding->message);
    if (finding->related)
        (void)fprintf(record.stream, "\t%p\t%s", (const void *)finding->related, finding->relation);
    finish(&record, journal);
}

static void print_site(const Record *record, const char *verb, const CallSite *site) {
    (void)fprintf(record->stream, "\n    %s", verb);
    add_text(record, " on ", site->thread);
    if (site->event) add_text(record, ", during ", site->event);
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        Place place = place_of(site->frames[depth]);
        add_text(record, "\n    at ", place.function ? place.function : "?");
        add_text(record, " (", place.path);
        (void)fprintf(record->stream, "+0x%" PRIxPTR ")", place.offset);
    }
}

// An agent may call into the JDK, whose libraries then use JNI in the agent's activation.
static bool is_the_jdks(const CallSite *site) {
    return site->frames[0] && !validator_judges(site->frames[0]) && is_in_jdk(site->frames[0]);
}

static void report(const Finding *finding) {
    Record record;
    if (is_the_jdks(finding->site)) return;
    write_finding("finding", finding);
    if (!is_printing || !begin(&record, PREFIX)) return;
    (void)fprintf(record.stream, "%s: %s", mistake_names[finding->kind], finding->site->function);
    add_text(&record, ": ", finding->message);
    print_site(&record, "called", finding->site);
    if (finding->related) print_site(&record, finding->relation, finding->related);
    finish(&record, STDERR_FILENO);
}

static void recount(const CallSite *site, MistakeKind kind, uint64_t count) {
    Record record;
    if (begin_about(&record, "count", site, kind, count)) finish(&record, journal);
}

static void suspect(const Finding *finding) {
    write_finding("suspicion", finding);
}

static void acquit(const Finding *finding) {
    Record record;
    if (begin_about(&record, "acquittal", finding->site, finding->kind, 1))
        finish(&record, journal);
}

static void write_path(const char *title, const char *path) {
    Record record;
    if (journal < 0 || !begin(&record, title)) return;
    add_path(&record, path);
    finish(&record, journal);
}

void journal_library(const char *path) {
    write_path("library", path);
}

void journal_earlier_agent(const char *path) {
    write_path("earlier", path);
    if (is_printing)
        (void)fprintf(stderr, PREFIX "%s was loaded first, and is not checked\n", path);
}

static void write_line(const char *line) {
    Record record;
    if (journal >= 0 && begin(&record, line)) finish(&record, journal);
}

void journal_end(void) {
    write_line("end");
}

bool journal_open(const char *folder, bool prints) {
    is_printing = prints;
    journal_process = getpid();
    validator_host.report = report;
    if (!folder) return true;
    char *path = NULL;
    if (asprintf(&path, "%s/%d-XXXXXX" SUFFIX, folder, (int)getpid()) < 0) return false;
    journal = mkostemps(path, strlen(SUFFIX), O_APPEND | O_CLOEXEC);
    if (journal < 0)
        (void)fprintf(stderr, PREFIX "cannot write to %s: %s\n", folder, strerror(errno));
    free(path);
    validator_host.recount = recount;
    validator_host.suspect = suspect;
    validator_host.acquit = acquit;
    write_line("jvmti-gate validator journal\t1");
    return journal >= 0;
}
