// Field and method descriptors (JVMS 4.3). All but the checks take a well-formed one.
#pragma once

#include "util/symbol.h"

// The limits of the format (JVMS 4.11). The receiver is one of the arguments.
enum { MAX_ARGUMENT_SLOTS = 255, MAX_DIMENSIONS = 255 };

// What a slot of a frame holds. A long or a double is in the first of its two slots, and the
// second is KIND_NONE, as is a slot that is unassigned or that differs from path to path.
typedef enum { KIND_NONE, KIND_INT, KIND_LONG, KIND_FLOAT, KIND_DOUBLE, KIND_REFERENCE } Kind;

// Of a type's first character; 'V' is KIND_NONE.
Kind kind_of(char type);

// The slots that a value takes: 0 for void.
static inline int kind_width(Kind kind) {
    static const uint8_t widths[] = {0, 1, 2, 1, 2, 1};
    return widths[kind];
}

#define FOR_EACH_PARAMETER(type, descriptor) \
    for (const char *type = (descriptor) + 1; *type != ')'; type = descriptor_skip(type))

// Just past the type that starts here.
const char *descriptor_skip(const char *type);
const char *descriptor_result(const char *method_descriptor);
// Both without the receiver.
int descriptor_parameter_count(const char *method_descriptor);
int descriptor_parameter_slots(const char *method_descriptor);
// "java/lang/String" or "[I", for the reference type that starts here.
Symbol descriptor_class_name(const char *type);

bool is_field_descriptor(const char *text);
bool is_method_descriptor(const char *text);
// A name with slashes, or the descriptor of an array type.
bool is_class_name(const char *text);
