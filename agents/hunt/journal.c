#include "hunt/journal.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "hunt/helpers.h"

enum { OTHER_ERROR = 63, SHOWN_FRAMES = 12, MAX_VIOLATIONS = 64 };

Journal *journal;
atomic_bool is_rescued;

bool open_journal(void) {
    int file = open("journal", O_RDWR | O_CLOEXEC);
    if (file < 0) return false;
    bool is_whole = lseek(file, 0, SEEK_END) == sizeof *journal;
    journal = mmap(NULL, sizeof *journal, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return close(file) == 0 && is_whole && journal != MAP_FAILED;
}

static int bit_of(jvmtiError error) {
    int bit = 0;
#define ERROR(name, ...)                         \
    if (error == JVMTI_ERROR_##name) return bit; \
    bit++;
#include "model/errors.def"
    return bit > OTHER_ERROR ? bit : OTHER_ERROR;
}

// What a thread answers after another actor has reshaped its stack is undefined. An instruction
// that reshapes has set the same flag itself, and clears it if the call fails.
static bool can_be_judged(const Round *r) {
    return !is_rescued && !reshaped[r->index];
}

void note_error(const Round *r) {
    if (!r->error || can_be_judged(r))
        journal->entries[r->instruction].errors |= 1ULL << bit_of(r->error);
}

static bool is_first_time(const Round *r, const char *what) {
    static struct {
        _Atomic(const char *) what;
        atomic_int instruction;
    } seen[MAX_VIOLATIONS];
    static atomic_int count;
    for (int i = 0; i < count && i < MAX_VIOLATIONS; i++)
        if (seen[i].what == what && seen[i].instruction == r->instruction) return false;
    int index = count++;
    if (index >= MAX_VIOLATIONS) return false;
    seen[index].instruction = r->instruction;
    seen[index].what = what;
    return true;
}

// The stack is shown only if it stands still, since else its classes might be unloaded.
static void describe_thread(Round *r, FILE *out) {
    jint state = r->state;
    (void)fprintf(out, "\tthe state that the check last read: %#x", (unsigned)state);
    if (r->lap.sum)
        (void)fprintf(out, "\tthe lap's sum: %lld, its mark: %d", (long long)r->lap.sum,
                      (int)r->lap.mark);
    if (!r->thread || !(is_held(r) || !is_another(r))) return;
    (void)fputs("\tthe thread's stack just afterwards:", out);
    char *name = NULL;
    for (int depth = 0; depth < SHOWN_FRAMES && pick_frame(r, depth); depth++) {
        if (JVMTI(GetMethodName, r->frame.method, &name, NULL, NULL)) return;
        (void)fprintf(out, "\t  %d: %s at %lld", depth, name, (long long)r->frame.location);
        FREE(name);
    }
}

// A line of the file `violations`, with tabs between its parts. The verdict is written first, since
// the VM may crash on the calls that describe the thread.
void violated(Round *r, const char *rule, const char *what) {
    if (!can_be_judged(r) || !is_first_time(r, what)) return;
    for (int is_described = 0; is_described < 2; is_described++) {
        FILE *out = fopen("violations", "ae");
        if (!out) return;
        (void)fprintf(out, "%d\t%d\t%s\t%s", r->instruction, r->index, rule, what);
        if (is_described) describe_thread(r, out);
        (void)fputc('\n', out);
        (void)fclose(out);
    }
}
