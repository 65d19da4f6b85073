// The types of types.def, and the metadata record that describes them to a reader.
#pragma once

#include "util/bytes.h"

// The version of the events named mockvm.*.
#define RECORDING_FORMAT 1
#define MAX_FIELDS 6

typedef enum {
    TYPE_METADATA,
    TYPE_CHECKPOINT,
#define TYPE(symbol, ...) TYPE_##symbol,
#include "recorder/types.def"
#undef TYPE
    TYPE_LIMIT
} TypeId;

typedef enum {
    AS_BOOLEAN,
    AS_INT,
    AS_LONG,
    AS_TEXT,
    AS_ADDRESS,
    AS_MOMENT, // of the virtual clock
    AS_DATE,   // milliseconds since 1970
    AS_TICKS,
    AS_NANOS,
    AS_FRAMES,
    // These are keys of constants.
    AS_THREAD,
    AS_GROUP,
    AS_CLASS,
    AS_LOADER,
    AS_METHOD,
    AS_STACK,
} FieldKind;

typedef struct {
    const char *name;
    FieldKind kind;
} FieldSpec;

// A unit is an annotation that says how to show a number.
enum { VALUE = 0, ANNOTATION = 1, UNIT = 2, INSTANT = 4, SPAN = 8, TRACED = 16 };

typedef struct {
    const char *name, *label;
    unsigned shape;
    FieldSpec fields[MAX_FIELDS + 1]; // up to one with no name
} TypeSpec;

extern const TypeSpec recorded_types[TYPE_LIMIT];

void put_metadata(Bytes *out);
