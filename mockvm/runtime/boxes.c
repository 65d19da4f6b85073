#include "runtime/boxes.h"

#include "runtime/calls.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"

static const Box boxes[] = {
    {'Z', "java/lang/Boolean", "booleanValue", "Z"},
    {'B', "java/lang/Byte", "byteValue", "BSIJFD"},
    {'C', "java/lang/Character", "charValue", "CIJFD"},
    {'S', "java/lang/Short", "shortValue", "SIJFD"},
    {'I', "java/lang/Integer", "intValue", "IJFD"},
    {'J', "java/lang/Long", "longValue", "JFD"},
    {'F', "java/lang/Float", "floatValue", "FD"},
    {'D', "java/lang/Double", "doubleValue", "D"},
};

const Box *box_for_type(char type) {
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (boxes[i].type == type) return &boxes[i];
    }
    return NULL;
}

const Box *box_named(const char *class_name) {
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (strcmp(boxes[i].class_name, class_name) == 0) return &boxes[i];
    }
    return NULL;
}

Symbol box_factory_descriptor(const Box *box) {
    return symbol_format("(%c)L%s;", box->type, box->class_name);
}

Object *box_value(Context *context, Value value, char type) {
    const Box *box = box_for_type(type);
    if (!box) return type == 'V' ? NULL : value.ref;
    Class *class = library_class(context, box->class_name);
    if (!initialize_class(context, class)) return NULL;
    Method *value_of = library_method(class, "valueOf", box_factory_descriptor(box));
    Value boxed = call_method(context, value_of, (Value[2]){value});
    return context->exception ? NULL : boxed.ref;
}

static Value widen(Value value, Kind from, Kind to) {
    if (from == to) return value;
    if (from == KIND_FLOAT) return DOUBLE_VALUE(value.f);
    int64_t whole = from == KIND_INT ? value.i : value.j;
    if (to == KIND_LONG) return LONG_VALUE(whole);
    return to == KIND_FLOAT ? FLOAT_VALUE((float)whole) : DOUBLE_VALUE((double)whole);
}

bool unbox_value(Object *object, const Class *class, Value *value) {
    if (!class->primitive) {
        *value = REF_VALUE(object);
        return !object || is_instance(object, class);
    }
    const Box *box =
        object && object->class->loader == &boot_loader ? box_named(object->class->name) : NULL;
    if (!box || !strchr(box->widens_to, class->primitive)) return false;
    const Field *field = library_field(object->class, "value", (char[2]){box->type});
    *value = widen(*field_value(field, object), kind_of(box->type), kind_of(class->primitive));
    return true;
}
