// Where native code did something: the call, the thread and the place in the code.
#pragma once

#include "checker/symbols.h"
#include "jni/observer.h"

enum { SITE_DEPTH = 6 };

typedef struct {
    const char *call;
    Symbol thread;
    const char *event;                   // NULL outside callbacks
    const Method *method;                // of the top Java frame, or NULL
    const CodePlace *frames[SITE_DEPTH]; // innermost first; none after a tail call
} Site;

void crossing_begin(Crossing *crossing);
void crossing_end(const Crossing *crossing);
// NULL if there is none on this pthread.
const Crossing *innermost_crossing(void);

// Of the innermost crossing.
Site site_here(void);
// The lines below a report's first. `verb` says what the thread did there.
void site_print(const Site *site, const char *verb);
// Whether the name is that of the call, or of a function or a library among the frames.
bool site_has_name(const Site *site, const char *name);

Symbol thread_title(const Thread *thread);
