// Writes a class file with no attribute but Code. All zeros is an empty writer.
#pragma once

#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "classfile/opcodes.h"
#include "util/map.h"

typedef struct {
    Bytes pool, interfaces, fields, methods;
    Bytes code;         // of the method that is being written
    Map texts, classes; // from a Symbol to its index in the pool
    uint32_t last_constant, field_count, method_count;
    bool overflowed;
} ClassWriter;

// Each gives the index of a constant. A text or a class is entered only once.
uint16_t pool_text(ClassWriter *writer, const char *text);
uint16_t pool_class(ClassWriter *writer, const char *name);
uint16_t pool_string(ClassWriter *writer, const char *text);
uint16_t pool_number(ClassWriter *writer, ConstantTag tag, uint64_t bits);
uint16_t pool_member(ClassWriter *writer, ConstantTag tag, const char *class_name, const char *name,
                     const char *descriptor);

void emit(ClassWriter *writer, Opcode opcode);
void emit_u2(ClassWriter *writer, Opcode opcode, uint16_t operand);
void emit_int(ClassWriter *writer, int32_t value);
// Both take the first character of a type. A load gives the slot that follows, and reaches only
// the 256 that arguments can have.
int emit_load(ClassWriter *writer, char type, int slot);
void emit_return(ClassWriter *writer, char type);
// A field access, or a call of a method of a class.
void emit_member(ClassWriter *writer, Opcode opcode, const char *class_name, const char *name,
                 const char *descriptor);
// A forward jump, whose result is given to place_target once the code has reached its target.
size_t emit_jump(ClassWriter *writer, Opcode opcode);
void place_target(ClassWriter *writer, size_t jump);

void writer_add_interface(ClassWriter *writer, const char *name);
void writer_add_field(ClassWriter *writer, uint16_t access, const char *name,
                      const char *descriptor);
// Its code is what has been emitted since the last method.
void writer_add_method(ClassWriter *writer, uint16_t access, const char *name,
                       const char *descriptor, uint16_t max_stack, uint16_t max_locals);
// Appends the file of a subclass of Object. False if something does not fit the format.
bool writer_finish(ClassWriter *writer, uint16_t access, const char *name, Bytes *file);
void writer_clear(ClassWriter *writer);
