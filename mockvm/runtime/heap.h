// Allocation and collection: mark and sweep, with exact roots.
#pragma once

#include "runtime/context.h"

// These never collect, throw or send an event, and may go past the heap's limit. Fields are zero.
NEVER_NULL Object *new_object(Class *class);
NEVER_NULL Object *new_array(Class *array_class, int32_t length);

// For sizes that a program chooses. They may collect, send allocation events, and throw
// OutOfMemoryError, InstantiationError or NegativeArraySizeException.
Object *allocate_object(Context *context, Class *class);
Object *allocate_array(Context *context, Class *array_class, int32_t length);
// The copy is filled in before its event is sent. The caller keeps the original alive.
Object *allocate_copy(Context *context, const Object *original);
// Sends the event for an object that no bytecode allocated, and returns it. NULL passes through.
Object *announce_vm_allocation(Context *context, Object *object);

size_t object_size(const Object *object);
int32_t identity_hash(const Object *object);
Value array_get(const Object *array, int32_t index);
void array_set(Object *array, int32_t index, Value value);

// Every object that has not been collected, oldest first.
extern Vector all_objects;
extern size_t heap_used;
extern uint64_t collection_count;
// The thread of java.lang.ref.Cleaner, which is unparked after each collection, or NULL.
extern Object *cleaner_thread;

void collect_garbage(Context *context);
// The classes that a collection would keep now. The caller clears the vector.
Vector reachable_classes(void);
// For the hooks that find roots. NULL is ignored.
void mark_object(Object *object);
void mark_context(Context *context);
