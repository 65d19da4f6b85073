// The classes that wrap primitive values. A type is the character of its descriptor.
#pragma once

#include "runtime/context.h"

typedef struct {
    char type;
    const char *class_name; // "java/lang/Integer"
    const char *getter;     // "intValue"
    const char *widens_to;  // types, its own among them (JLS 5.1.2)
} Box;

// NULL if there is none.
const Box *box_for_type(char type);
const Box *box_named(const char *class_name);
// Of its valueOf method.
Symbol box_factory_descriptor(const Box *box);

// A reference as it is, NULL for void, and a primitive through valueOf, which may throw.
Object *box_value(Context *context, Value value, char type);
// Unboxes and widens as reflection does. False if the object is no value of that class.
bool unbox_value(Object *object, const Class *class, Value *value);
