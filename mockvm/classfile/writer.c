#include "classfile/writer.h"

enum { WRITTEN_VERSION = 61, CODE_ATTRIBUTE_OVERHEAD = 12 };

static uint16_t fitted(ClassWriter *writer, size_t number) {
    if (number > UINT16_MAX) writer->overflowed = true;
    return number;
}

static uint16_t begin_constant(ClassWriter *writer, ConstantTag tag) {
    bytes_add_u1(&writer->pool, tag);
    return ++writer->last_constant;
}

static uint16_t add_reference(ClassWriter *writer, ConstantTag tag, uint16_t target) {
    uint16_t index = begin_constant(writer, tag);
    bytes_add_u2(&writer->pool, target);
    return index;
}

static uint16_t add_pair(ClassWriter *writer, ConstantTag tag, uint16_t first, uint16_t second) {
    uint16_t index = add_reference(writer, tag, first);
    bytes_add_u2(&writer->pool, second);
    return index;
}

static uint16_t remember_last(ClassWriter *writer, Map *indices, Symbol key) {
    map_put(indices, key, (void *)(uintptr_t)writer->last_constant);
    return writer->last_constant;
}

uint16_t pool_text(ClassWriter *writer, const char *text) {
    Symbol key = symbol(text);
    uintptr_t known = (uintptr_t)map_get(&writer->texts, key);
    if (known) return known;
    begin_constant(writer, CONSTANT_UTF8);
    bytes_add_u2(&writer->pool, fitted(writer, strlen(text)));
    bytes_add(&writer->pool, text, strlen(text));
    return remember_last(writer, &writer->texts, key);
}

uint16_t pool_class(ClassWriter *writer, const char *name) {
    Symbol key = symbol(name);
    uintptr_t known = (uintptr_t)map_get(&writer->classes, key);
    if (known) return known;
    add_reference(writer, CONSTANT_CLASS, pool_text(writer, name));
    return remember_last(writer, &writer->classes, key);
}

uint16_t pool_string(ClassWriter *writer, const char *text) {
    return add_reference(writer, CONSTANT_STRING, pool_text(writer, text));
}

uint16_t pool_number(ClassWriter *writer, ConstantTag tag, uint64_t bits) {
    uint16_t index = begin_constant(writer, tag);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) {
        bytes_add_u4(&writer->pool, bits >> 32);
        writer->last_constant++;
    }
    bytes_add_u4(&writer->pool, bits);
    return index;
}

uint16_t pool_member(ClassWriter *writer, ConstantTag tag, const char *class_name, const char *name,
                     const char *descriptor) {
    uint16_t class_index = pool_class(writer, class_name), name_index = pool_text(writer, name);
    uint16_t pair =
        add_pair(writer, CONSTANT_NAME_AND_TYPE, name_index, pool_text(writer, descriptor));
    return add_pair(writer, tag, class_index, pair);
}

void emit(ClassWriter *writer, Opcode opcode) {
    bytes_add_u1(&writer->code, opcode);
}

void emit_u2(ClassWriter *writer, Opcode opcode, uint16_t operand) {
    emit(writer, opcode);
    bytes_add_u2(&writer->code, operand);
}

void emit_int(ClassWriter *writer, int32_t value) {
    if (value == (int16_t)value) {
        emit_u2(writer, OP_SIPUSH, value);
    } else {
        emit_u2(writer, OP_LDC_W, pool_number(writer, CONSTANT_INTEGER, (uint32_t)value));
    }
}

int emit_load(ClassWriter *writer, char type, int slot) {
    emit(writer, OP_ILOAD + (kind_of(type) - KIND_INT));
    bytes_add_u1(&writer->code, slot);
    return slot + kind_width(kind_of(type));
}

void emit_return(ClassWriter *writer, char type) {
    emit(writer, type == 'V' ? OP_RETURN : OP_IRETURN + (kind_of(type) - KIND_INT));
}

void emit_member(ClassWriter *writer, Opcode opcode, const char *class_name, const char *name,
                 const char *descriptor) {
    ConstantTag tag = descriptor[0] == '(' ? CONSTANT_METHOD : CONSTANT_FIELD;
    emit_u2(writer, opcode, pool_member(writer, tag, class_name, name, descriptor));
}

size_t emit_jump(ClassWriter *writer, Opcode opcode) {
    size_t jump = writer->code.length;
    emit_u2(writer, opcode, 0);
    return jump;
}

void place_target(ClassWriter *writer, size_t jump) {
    size_t distance = writer->code.length - jump;
    if (distance > INT16_MAX) writer->overflowed = true;
    writer->code.data[jump + 1] = distance >> 8;
    writer->code.data[jump + 2] = distance;
}

void writer_add_interface(ClassWriter *writer, const char *name) {
    uint16_t index = pool_class(writer, name);
    for (size_t at = 0; at < writer->interfaces.length; at += 2) {
        if (read_u2(writer->interfaces.data + at) == index) return;
    }
    bytes_add_u2(&writer->interfaces, index);
}

static void begin_member(ClassWriter *writer, Bytes *members, uint16_t access, const char *name,
                         const char *descriptor) {
    bytes_add_u2(members, access);
    bytes_add_u2(members, pool_text(writer, name));
    bytes_add_u2(members, pool_text(writer, descriptor));
}

void writer_add_field(ClassWriter *writer, uint16_t access, const char *name,
                      const char *descriptor) {
    begin_member(writer, &writer->fields, access, name, descriptor);
    bytes_add_u2(&writer->fields, 0); // attributes
    writer->field_count++;
}

void writer_add_method(ClassWriter *writer, uint16_t access, const char *name,
                       const char *descriptor, uint16_t max_stack, uint16_t max_locals) {
    Bytes *methods = &writer->methods;
    begin_member(writer, methods, access, name, descriptor);
    bytes_add_u2(methods, 1); // attributes
    bytes_add_u2(methods, pool_text(writer, "Code"));
    bytes_add_u4(methods, CODE_ATTRIBUTE_OVERHEAD + writer->code.length);
    bytes_add_u2(methods, max_stack);
    bytes_add_u2(methods, max_locals);
    bytes_add_u4(methods, fitted(writer, writer->code.length));
    bytes_add(methods, writer->code.data, writer->code.length);
    bytes_add_u2(methods, 0); // handlers
    bytes_add_u2(methods, 0); // attributes of the code
    writer->code.length = 0;
    writer->method_count++;
}

static void add_table(ClassWriter *writer, Bytes *file, size_t count, const Bytes *entries) {
    bytes_add_u2(file, fitted(writer, count));
    bytes_add(file, entries->data, entries->length);
}

bool writer_finish(ClassWriter *writer, uint16_t access, const char *name, Bytes *file) {
    uint16_t this_class = pool_class(writer, name),
             super_class = pool_class(writer, "java/lang/Object");
    bytes_add_u4(file, CLASS_FILE_MAGIC);
    bytes_add_u4(file, WRITTEN_VERSION);
    add_table(writer, file, writer->last_constant + 1, &writer->pool);
    bytes_add_u2(file, access);
    bytes_add_u2(file, this_class);
    bytes_add_u2(file, super_class);
    add_table(writer, file, writer->interfaces.length / 2, &writer->interfaces);
    add_table(writer, file, writer->field_count, &writer->fields);
    add_table(writer, file, writer->method_count, &writer->methods);
    bytes_add_u2(file, 0); // attributes
    return !writer->overflowed;
}

void writer_clear(ClassWriter *writer) {
    bytes_clear(&writer->pool);
    bytes_clear(&writer->interfaces);
    bytes_clear(&writer->fields);
    bytes_clear(&writer->methods);
    bytes_clear(&writer->code);
    map_clear(&writer->texts);
    map_clear(&writer->classes);
    *writer = (ClassWriter){0};
}
