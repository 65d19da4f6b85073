#include "recorder/recorder.h"

#include <inttypes.h>

#include "jvmti/extension.h"
#include "recorder/chunk_file.h"
#include "recorder/event.h"
#include "recorder/sources.h"
#include "util/report.h"

RecorderOptions recorder_options;

// As text, because the format's numbers are signed.
static Symbol seed_text;

static void rotate(void) {
    record_followed_lines();
    chunk_begin();
    recording_epoch++;
    RECORD(CHUNK, .fields = {{.number = RECORDING_FORMAT},
                             {.number = (int64_t)recording_epoch},
                             {.text = seed_text}});
}

static void set_excluded(Thread *thread, bool excluded) {
    Identity *identity = identity_of(thread);
    if (!identity || identity->is_excluded == excluded) return;
    // The change itself is recorded, so that a reader can tell a gap from a long wait, and learns
    // where the thread has got to meanwhile.
    identity->is_excluded = false;
    if (thread->life == THREAD_ALIVE) {
        RECORD(EXCLUSION, .thread = identity,
               .fields = {{.number = excluded},
                          {.thread = identity_of(thread->carrier)},
                          {.number = thread->suspended}});
    }
    identity->is_excluded = excluded;
}

static bool is_excluded(Thread *thread) {
    const Identity *identity = identity_of(thread);
    return identity && identity->is_excluded;
}

static void record_message(const char *text) {
    RECORD(MESSAGE, .fields = {{.text = text}});
}

void recorder_catch_up(void) {
    record_followed_lines();
}

bool recorder_start(uint64_t seed) {
    static const RecordingControls controls = {set_excluded, is_excluded, rotate};
    if (!recorder_options.filename) return true;
    if (!chunk_file_open(recorder_options.filename, recorder_options.size_limit)) return false;
    seed_text = symbol_format("%" PRIu64, seed);
    rotate();
    if (!chunk_file_is_open()) return false;
    follow_file(recorder_options.followed);
    observe_threads();
    observe_agents();
    report_witness = record_message;
    recording_controls = &controls;
    return true;
}
