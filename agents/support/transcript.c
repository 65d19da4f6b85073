#define _POSIX_C_SOURCE 200809L
#include "support/transcript.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/names.h"

enum { MAX_NESTING = 8, ESCAPE_LENGTH = 4, MAX_FIELD = ESCAPE_LENGTH * sizeof(Text) };

static const char AFTER_A_SKIP[] = "a check before it crashed or hung";

// Never held across a call into the VM, so no thread can be suspended while it has the lock.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int file = -1;
static Text current_scope;
static char *skip_lines;
static atomic_bool skipped_in_scope;
static _Thread_local const char *declining;

// A native frame pins a virtual thread, so a check ends on the pthread that began it.
static _Thread_local Text open_checks[MAX_NESTING];
static _Thread_local int nesting;
static _Thread_local char *breaches[MAX_NESTING];

static _Noreturn void give_up(const char *why) {
    (void)fprintf(stderr, "jvmti-gate agent: %s\n", why);
    _Exit(EXIT_FAILURE);
}

// A VM's strings may hold tabs, line ends, or modified UTF-8, which is not valid UTF-8.
static char *append_field(char *end, const char *field) {
    *end++ = '\t';
    for (const unsigned char *c = (const unsigned char *)field; *c; c++) {
        if (*c >= ' ' && *c <= '~')
            *end++ = (char)*c;
        else
            end += snprintf(end, ESCAPE_LENGTH + 1, "\\x%02x", *c);
    }
    return end;
}

static void record(const char *kind, const char *first, const char *second) {
    char line[3 * MAX_FIELD];
    char *end = stpcpy(line, kind);
    if (first) end = append_field(end, first);
    if (second) end = append_field(end, second);
    *end++ = '\n';
    pthread_mutex_lock(&lock);
    if (file >= 0 && write(file, line, (size_t)(end - line)) != end - line)
        give_up("cannot write the transcript");
    if (file >= 0 && strcmp(kind, "end") == 0) {
        close(file);
        file = -1;
    }
    pthread_mutex_unlock(&lock);
}

static void read_skip_lines(void) {
    FILE *skip = fopen("skip", "r");
    if (!skip) return;
    size_t capacity = 0;
    if (getdelim(&skip_lines, &capacity, '\0', skip) < 0) {
        free(skip_lines);
        skip_lines = NULL;
    }
    (void)fclose(skip);
}

static bool is_skipped(const char *id) {
    for (const char *line = skip_lines; line && *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        if (length && strncmp(id, line, length) == 0 && (!id[length] || id[length] == '/'))
            return true;
        line += length;
    }
    return false;
}

static Text in_scope(const char *id) {
    pthread_mutex_lock(&lock);
    Text full = current_scope;
    pthread_mutex_unlock(&lock);
    if (*id) text_add(&full, "/", "%s", id);
    return full;
}

// A list of id prefixes. It only grows, so it is read without the lock.
typedef struct Prefix {
    struct Prefix *next;
    int sequence; // in `sequences`: the same for all the prefixes of one IN_SEQUENCE
    char id[];
} Prefix;
typedef _Atomic(Prefix *) Prefixes;

static Prefixes left_out;
static Prefixes sequences;
static Prefixes broken; // of the sequences in which a check was skipped

static void add_prefix(Prefixes *list, const char *id, int sequence) {
    size_t size = strlen(id) + 1;
    Prefix *entry = malloc(sizeof *entry + size);
    if (!entry) give_up("out of memory");
    entry->sequence = sequence;
    memcpy(entry->id, id, size);
    pthread_mutex_lock(&lock);
    entry->next = *list;
    *list = entry;
    pthread_mutex_unlock(&lock);
}

static bool covers(const Prefix *prefix, const char *id) {
    size_t length = strlen(prefix->id);
    return strncmp(id, prefix->id, length) == 0 && (!length || !id[length] || id[length] == '/');
}

static bool any_covers(const Prefix *list, const char *id) {
    while (list && !covers(list, id))
        list = list->next;
    return list != NULL;
}

void leave_out(const char *id, const char *format, ...) {
    Text prefix = in_scope(id);
    if (any_covers(left_out, prefix.s)) return;
    TEXT_OF_ARGUMENTS(reason, format);
    unsupported(id, "%s", reason.s);
    add_prefix(&left_out, prefix.s, 0);
}

void in_sequence(const char *const *ids) {
    static atomic_int count;
    if (!skip_lines) return;
    for (int sequence = ++count; *ids; ids++)
        add_prefix(&sequences, in_scope(*ids).s, sequence);
}

static void break_sequence(int sequence) {
    for (const Prefix *each = sequences; each; each = each->next) {
        if (each->sequence != sequence || any_covers(broken, each->id)) continue;
        add_prefix(&broken, each->id, sequence);
        record("blocked", each->id, AFTER_A_SKIP);
    }
}

static void break_sequences_of(const char *skipped) {
    for (const Prefix *each = sequences; each; each = each->next)
        if (covers(each, skipped)) break_sequence(each->sequence);
}

bool transcript_open(int jvmti_major_version) {
    file = open("transcript", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    if (file < 0) {
        perror("jvmti-gate agent: cannot open the transcript");
        return false;
    }
    read_skip_lines();
    record("transcript", "1", text("%d", jvmti_major_version).s);
    return true;
}

void transcript_end(void) {
    record("end", NULL, NULL);
}

void prove(const char *condition, const char *format, ...) {
    TEXT_OF_ARGUMENTS(evidence, format);
    record("proof", condition, evidence.s);
}

void decline_checks(const char *reason) {
    declining = reason;
}

static bool is_declined(const char *id) {
    if (declining && *id) record("unsupported", id, declining);
    return declining && *id;
}

bool scope(const char *format, ...) {
    TEXT_OF_ARGUMENTS(prefix, format);
    pthread_mutex_lock(&lock);
    current_scope = prefix;
    pthread_mutex_unlock(&lock);
    skipped_in_scope = false;
    if (is_skipped(prefix.s) || is_declined(prefix.s)) return false;
    if (prefix.s[0] && any_covers(left_out, prefix.s)) return false;
    record("scope", prefix.s, NULL);
    return true;
}

bool scope_is_set(void) {
    return in_scope("").s[0] != '\0';
}

bool check_begin(const char *format, ...) {
    TEXT_OF_ARGUMENTS(relative, format);
    Text id = in_scope(relative.s);
    if (any_covers(left_out, id.s)) return false;
    if (is_skipped(id.s)) {
        skipped_in_scope = true;
        break_sequences_of(id.s);
        return false;
    }
    if (is_declined(id.s)) return false;
    if (nesting == MAX_NESTING) give_up("checks nest too deeply: is a check_result missing?");
    open_checks[nesting++] = id;
    record("begin", id.s, NULL);
    return true;
}

bool check_result(const char *format, ...) {
    TEXT_OF_ARGUMENTS(observed, format);
    if (nesting == 0) give_up("check_result without check_begin");
    const char *id = open_checks[--nesting].s;
    if (any_covers(broken, id))
        record("blocked", id, AFTER_A_SKIP);
    else if (any_covers(left_out, id))
        record("unsupported", id, "needs what the VM refused during the check");
    else
        record("result", id,
               text("%s%s", breaches[nesting] ? breaches[nesting] : "", observed.s).s);
    free(breaches[nesting]);
    breaches[nesting] = NULL;
    return true;
}

void report_breach(const char *rule, const char *format, ...) {
    if (nesting == 0 || breaches[nesting - 1]) return;
    TEXT_OF_ARGUMENTS(seen, format);
    breaches[nesting - 1] = strdup(text("breaks %s: %s | ", rule, seen.s).s);
}

bool check_succeeded(jvmtiError error) {
    if (error != JVMTI_ERROR_NONE) check_result("%s", error_name(error).s);
    return error == JVMTI_ERROR_NONE;
}

static void excuse(const char *kind, const char *relative, const char *reason) {
    Text id = in_scope(relative);
    if (!is_skipped(id.s)) record(kind, id.s, reason);
}

void unsupported(const char *id, const char *format, ...) {
    TEXT_OF_ARGUMENTS(reason, format);
    excuse("unsupported", id, reason.s);
}

void blocked(const char *id, const char *format, ...) {
    TEXT_OF_ARGUMENTS(reason, format);
    excuse("blocked", id, reason.s);
}

bool earlier_checks_ran(const char *id) {
    if (skipped_in_scope) blocked(id, "%s", AFTER_A_SKIP);
    return !skipped_in_scope;
}

bool require_success(jvmtiError error, const char *call) {
    if (error == JVMTI_ERROR_WRONG_PHASE && declining)
        unsupported("", "%s", declining);
    else if (error != JVMTI_ERROR_NONE)
        blocked("", "%s gave %s", call, error_name(error).s);
    return error == JVMTI_ERROR_NONE;
}
