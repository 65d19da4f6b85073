// Objects that a heap callback can name by their tags, and a log of what it saw of them.
#ifndef SUPPORT_HEAP_LABELS_H
#define SUPPORT_HEAP_LABELS_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// Tags the objects of gate.Graph.build. False, with the scope blocked, on failure.
bool label_objects(JNIEnv *jni, jobjectArray labels_and_objects);
// A local reference that lasts as long as the native call that labelled it.
jobject labelled(const char *label);
jlong label_tag(const char *label);

// A heap callback may call these.
// NULL for a tag that is no label's.
const char *label_of(jlong tag);
// Logs an entry under a key, which must outlive it. A NULL key logs nothing.
PRINTF_LIKE(2) void sighted(const char *key, const char *format, ...);

// The entries under a key, sorted and joined by ", ", or "none". A walk's order is not specified.
Text sightings(const char *key);
void forget_sightings(void);

#endif
