// Threads, classes and stacks, which an event names by a key. The first mention in an epoch
// describes the thing, so that each chunk can be read alone. The key of NULL is 0.
#pragma once

#include "recorder/identity.h"

int64_t mention_thread(Identity *thread);
int64_t mention_class(const Class *class);
int64_t mention_stack(const Frame *top);

// Writes the descriptions that are due. They must be in the file before the event is.
void write_descriptions(void);
