// The collector's dealings with classes (JLS 12.7).
//
// A class lives as long as its mirror, and a loader as long as its object. An instance and a frame
// keep their class alive, a class its loader, and a loader each class that it can find by name. So
// a loader goes together with its classes, while a hidden class can go alone. Ids, tags,
// breakpoints, watches and the stack trace of a throwable keep nothing alive.
//
// Unloading frees a class's files, code and statics. Its "husk" stays: the Class with its Methods,
// Fields and Loader, of which only the names, the flags and the links between them may be read.
// Thus no id or address is used twice, and a stale id is always told from a good one.
#pragma once

#include "runtime/context.h"

// Marks the classes and the loaders that are never unloaded.
void mark_permanent_classes(void);
// Marks what the VM's structure behind a mirror or a class loader refers to. Takes any object.
void mark_attachment(const Object *object);
// After marking: makes a husk of each class whose mirror is not marked.
void unload_dead_classes(Context *context);
