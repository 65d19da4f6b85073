#include "support/event_log.h"

#include <pthread.h>

#include "support/wait.h"

// Never held across a call into the VM.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void log_add(EventLog *log, const char *format, ...) {
    TEXT_OF_ARGUMENTS(entry, format);
    pthread_mutex_lock(&lock);
    log->count++;
    text_add(&log->entries, ", ", "%s", entry.s);
    pthread_mutex_unlock(&lock);
}

int log_count(const EventLog *log) {
    pthread_mutex_lock(&lock);
    int count = log->count;
    pthread_mutex_unlock(&lock);
    return count;
}

void log_await(const EventLog *log, int count) {
    WAIT_UNTIL(log_count(log) >= count);
}

Text log_take(EventLog *log) {
    pthread_mutex_lock(&lock);
    Text entries = log->count ? log->entries : text("none");
    *log = (EventLog){0};
    pthread_mutex_unlock(&lock);
    return entries;
}
