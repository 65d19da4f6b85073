// The conversions between a functional interface's method and the method behind it.
#include "runtime/boxes.h"
#include "runtime/site.h"

static void emit_widening(ClassWriter *writer, Kind from, Kind to) {
    static const uint8_t opcodes[KIND_REFERENCE][KIND_REFERENCE] = {
        [KIND_INT] = {[KIND_LONG] = OP_I2L, [KIND_FLOAT] = OP_I2F, [KIND_DOUBLE] = OP_I2D},
        [KIND_LONG] = {[KIND_FLOAT] = OP_L2F, [KIND_DOUBLE] = OP_L2D},
        [KIND_FLOAT] = {[KIND_DOUBLE] = OP_F2D},
    };
    if (opcodes[from][to]) emit(writer, opcodes[from][to]);
}

static void emit_boxing(ClassWriter *writer, const Box *source, Symbol target_class) {
    const Box *box = box_named(target_class);
    if (!box) box = source;
    emit_widening(writer, kind_of(source->type), kind_of(box->type));
    emit_member(writer, OP_INVOKESTATIC, box->class_name, "valueOf", box_factory_descriptor(box));
}

static void emit_unboxing(ClassWriter *writer, Symbol source_class, const Box *target) {
    const Box *box = box_named(source_class);
    const char *holder = source_class;
    if (!box) {
        box = target;
        holder = box->type == 'Z' || box->type == 'C' ? box->class_name : "java/lang/Number";
        emit_u2(writer, OP_CHECKCAST, pool_class(writer, holder));
    }
    emit_member(writer, OP_INVOKEVIRTUAL, holder, box->getter, symbol_format("()%c", box->type));
    emit_widening(writer, kind_of(box->type), kind_of(target->type));
}

void emit_conversion(ClassWriter *writer, const char *from, const char *to) {
    const Box *source = box_for_type(*from), *target = box_for_type(*to);
    if (source && target) {
        emit_widening(writer, kind_of(*from), kind_of(*to));
    } else if (source) {
        emit_boxing(writer, source, descriptor_class_name(to));
    } else if (target) {
        emit_unboxing(writer, descriptor_class_name(from), target);
    } else {
        Symbol wanted = descriptor_class_name(to);
        if (wanted != descriptor_class_name(from) && strcmp(wanted, "java/lang/Object") != 0) {
            emit_u2(writer, OP_CHECKCAST, pool_class(writer, wanted));
        }
    }
}
