// Metadata is a tree of elements with attributes, whose strings are indexes into a table before it.
#include "recorder/schema.h"

#include "recorder/encoding.h"
#include "util/symbol.h"
#include "util/vector.h"

#define FIRST_TYPE (TYPE_CHECKPOINT + 1)

const TypeSpec recorded_types[TYPE_LIMIT] = {
#define TYPE(symbol, name, label, shape, ...) [TYPE_##symbol] = {name, label, shape, {__VA_ARGS__}},
#include "recorder/types.def"
#undef TYPE
};

static const struct {
    TypeId type, unit;
    const char *unit_value;
} kinds[] = {
    [AS_BOOLEAN] = {.type = TYPE_BOOLEAN},
    [AS_INT] = {.type = TYPE_INT},
    [AS_LONG] = {.type = TYPE_LONG},
    [AS_TEXT] = {.type = TYPE_STRING},
    [AS_ADDRESS] = {.type = TYPE_LONG, .unit = TYPE_ADDRESS},
    [AS_MOMENT] = {TYPE_LONG, TYPE_TIMESTAMP, "TICKS"},
    [AS_DATE] = {TYPE_LONG, TYPE_TIMESTAMP, "MILLISECONDS_SINCE_EPOCH"},
    [AS_TICKS] = {TYPE_LONG, TYPE_TIMESPAN, "TICKS"},
    [AS_NANOS] = {TYPE_LONG, TYPE_TIMESPAN, "NANOSECONDS"},
    [AS_FRAMES] = {.type = TYPE_FRAME},
    [AS_THREAD] = {.type = TYPE_THREAD},
    [AS_GROUP] = {.type = TYPE_GROUP},
    [AS_CLASS] = {.type = TYPE_CLASS},
    [AS_LOADER] = {.type = TYPE_LOADER},
    [AS_METHOD] = {.type = TYPE_METHOD},
    [AS_STACK] = {.type = TYPE_STACK},
};

typedef struct {
    Bytes elements;
    Vector strings; // of Symbol
} Tree;

// One whose value is NULL is left out.
typedef struct {
    const char *name, *value;
} Attribute;

static void put_string(Tree *tree, const char *text) {
    Symbol wanted = symbol(text);
    uint32_t index = 0;
    while (index < tree->strings.count && tree->strings.items[index] != wanted)
        index++;
    if (index == tree->strings.count) vector_push(&tree->strings, (void *)wanted);
    put_number(&tree->elements, index);
}

static void put_element(Tree *tree, const char *name, int children, const Attribute *attributes) {
    put_string(tree, name);
    int count = 0;
    for (const Attribute *attribute = attributes; attribute->name; attribute++)
        count += attribute->value != NULL;
    put_number(&tree->elements, count);
    for (const Attribute *attribute = attributes; attribute->name; attribute++) {
        if (!attribute->value) continue;
        put_string(tree, attribute->name);
        put_string(tree, attribute->value);
    }
    put_number(&tree->elements, children);
}

// The children must follow.
#define ELEMENT(tree, name, children, ...) \
    put_element(tree, name, children, (Attribute[]){__VA_ARGS__, {0}})

static Symbol id_of(TypeId type) {
    return symbol_format("%d", (int)type);
}

static void put_annotation(Tree *tree, TypeId type, const char *value) {
    ELEMENT(tree, "annotation", 0, {"class", id_of(type)}, {"value", value});
}

static void put_field(Tree *tree, FieldSpec field) {
    TypeId unit = kinds[field.kind].unit;
    ELEMENT(tree, "field", unit != 0, {"name", field.name},
            {"class", id_of(kinds[field.kind].type)},
            {"constantPool", field.kind >= AS_THREAD ? "true" : NULL},
            {"dimension", field.kind == AS_FRAMES ? "1" : NULL});
    if (unit) put_annotation(tree, unit, kinds[field.kind].unit_value);
}

static void put_type(Tree *tree, TypeId id) {
    const TypeSpec *type = &recorded_types[id];
    bool is_event = type->shape & (INSTANT | SPAN), is_unit = type->shape == UNIT;
    FieldSpec fields[4 + MAX_FIELDS];
    int count = 0;
    if (is_event) fields[count++] = (FieldSpec){"startTime", AS_MOMENT};
    if (type->shape & SPAN) fields[count++] = (FieldSpec){"duration", AS_TICKS};
    if (is_event) fields[count++] = (FieldSpec){"eventThread", AS_THREAD};
    if (type->shape & TRACED) fields[count++] = (FieldSpec){"stackTrace", AS_STACK};
    for (const FieldSpec *field = type->fields; field->name; field++)
        fields[count++] = *field;

    const char *super = type->shape == VALUE ? NULL : "java.lang.annotation.Annotation";
    ELEMENT(tree, "class", count + is_unit + (type->label != NULL), {"name", type->name},
            {"id", id_of(id)}, {"superType", is_event ? "jdk.jfr.Event" : super});
    if (is_unit) put_annotation(tree, TYPE_CONTENT_TYPE, NULL);
    if (type->label) put_annotation(tree, TYPE_LABEL, type->label);
    for (int i = 0; i < count; i++)
        put_field(tree, fields[i]);
}

void put_metadata(Bytes *out) {
    Tree tree = {0};
    ELEMENT(&tree, "root", 2, {0});
    ELEMENT(&tree, "metadata", TYPE_LIMIT - FIRST_TYPE, {0});
    for (TypeId id = FIRST_TYPE; id < TYPE_LIMIT; id++)
        put_type(&tree, id);
    ELEMENT(&tree, "region", 0, {"gmtOffset", "0"}, {"locale", "en_US"});

    size_t record = begin_record(out, TYPE_METADATA);
    put_number(out, 0);                // the time
    put_number(out, 0);                // the duration
    put_number(out, RECORDING_FORMAT); // a reader parses it again when this changes
    put_number(out, tree.strings.count);
    FOR_EACH(const char, text, &tree.strings) put_text(out, text);
    bytes_add(out, tree.elements.data, tree.elements.length);
    end_record(out, record);
    bytes_clear(&tree.elements);
    vector_clear(&tree.strings);
}
