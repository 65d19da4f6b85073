// Writing events.
#pragma once

#include "recorder/identity.h"
#include "recorder/schema.h"

// A time or a span that the event does not have.
#define NO_TIME INT64_MIN

// The value of a field. The kind in types.def says which member is read.
typedef union {
    int64_t number;
    const char *text;
    Identity *thread;
    const Class *class;
} Datum;

// An event names the thread that it is charged to, which need not be the one that writes it. It is
// dropped if that thread is excluded. A span ends now.
typedef struct {
    Identity *thread;
    const Frame *stack;
    int64_t start; // of a span
    Datum fields[MAX_FIELDS];
} Event;

void record_event(TypeId type, const Event *event);
// RECORD(SLEEP, .thread = sleeper, .start = then, .fields = {{.number = nanos}})
#define RECORD(type, ...) record_event(TYPE_##type, &(Event){__VA_ARGS__})

// From now on, each line that is added to the file becomes an event, just before the next other
// one.
void follow_file(const char *path);
// Records the lines that have been added by now.
void record_followed_lines(void);
