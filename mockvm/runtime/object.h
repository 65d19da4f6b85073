// Values and objects. Objects never move.
#pragma once

#include "util/memory.h"

typedef struct Class Class;
typedef struct Object Object;

// A local, an operand or a field. Boolean, byte, char and short are widened to `i`.
// In a frame and in an argument list, a long or a double is followed by an unused slot.
typedef union {
    int64_t j; // first, so that {0} clears all of it
    int32_t i;
    float f;
    double d;
    Object *ref;
    void *pointer;
} Value;

#define VOID_VALUE ((Value){0})
#define INT_VALUE(x) ((Value){.i = (x)})
#define LONG_VALUE(x) ((Value){.j = (x)})
#define FLOAT_VALUE(x) ((Value){.f = (x)})
#define DOUBLE_VALUE(x) ((Value){.d = (x)})
#define REF_VALUE(x) ((Value){.ref = (x)})

struct Object {
    Class *class;
    struct Monitor *monitor; // only while it is in use
    int32_t length;          // of an array
    uint32_t serial : 31;    // its place in the order of allocation
    uint32_t marked : 1;
    Value fields[]; // one for each instance field; or an array's elements, packed as in JNI
};

#define ELEMENTS(type, array) ((type *)(array)->fields)

// A Class, a ClassLoader and a Thread keep the VM's own structure in a first, nameless field.
#define ATTACHMENT(object) ((object)->fields[0].pointer)

// Narrows an int as a store into a field of this type does.
static inline Value value_narrow(Value value, char type) {
    // Most stores are of the types from 'D' to 'L', which need nothing.
    if (type >= 'D' && type <= 'L') return value;
    switch (type) {
    case 'Z': return INT_VALUE(value.i & 1);
    case 'B': return INT_VALUE((int8_t)value.i);
    case 'C': return INT_VALUE((uint16_t)value.i);
    case 'S': return INT_VALUE((int16_t)value.i);
    default: return value;
    }
}
