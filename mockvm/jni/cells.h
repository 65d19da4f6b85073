// What only this layer needs of the table of references.
#pragma once

#include "threads/thread.h"

// The frames of PushLocalFrame. Popping does nothing if the current native call has none open.
void push_local_frame(Thread *self);
void pop_local_frame(Thread *self);

// The collector's hooks.
void mark_references(void);
void clear_dead_references(void);
