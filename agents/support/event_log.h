// What callbacks saw, kept in order for a later check. Any thread may use a log.
#ifndef SUPPORT_EVENT_LOG_H
#define SUPPORT_EVENT_LOG_H

#include "support/text.h"

// A zeroed log is empty: `static EventLog hits;`.
typedef struct {
    int count;
    Text entries;
} EventLog;

PRINTF_LIKE(2) void log_add(EventLog *log, const char *format, ...);
int log_count(const EventLog *log);
// Waits, within the usual bound, until the log has that many entries.
void log_await(const EventLog *log, int count);
// Empties the log. Returns its entries joined by ", ", or "none".
Text log_take(EventLog *log);

#endif
