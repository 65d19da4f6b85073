// The native methods of the class library. They have frames like any other, but need no JNI.
#pragma once

#include "runtime/context.h"

// The class library does not overload native methods. A table ends with an empty entry.
// The class of a reference argument is not verified, so check it before reading its fields.
typedef struct {
    const char *class_name, *method_name;
    Intrinsic *function;
} IntrinsicEntry;

// The runtime's own, which need not be registered.
extern const IntrinsicEntry object_intrinsics[], class_intrinsics[], number_intrinsics[],
    system_intrinsics[], reflection_intrinsics[], backtrace_intrinsics[], module_intrinsics[];

// Adds the table of a layer above.
void register_intrinsics(const IntrinsicEntry *table);
// NULL unless the method is the boot loader's and is in a table.
Intrinsic *find_intrinsic(const Method *method);

// For an intrinsic's arguments: throws NullPointerException or VerifyError, and is then false.
bool require_instance(Context *context, const Object *object, const Class *class);
