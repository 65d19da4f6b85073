// What the parts of the class-file reader share. A fault in the file jumps back to
// class_file_read, so whatever is allocated must hang from the ClassFile before more is read.
#pragma once

#include <setjmp.h>

#include "classfile/class_file.h"

typedef struct {
    const uint8_t *at, *end; // the end is that of the attribute being read, if any
    ClassFile *file;
    ClassFileError *error;
    jmp_buf failure;
} Reader;

PRINTF(2) _Noreturn void reader_fail(Reader *reader, const char *format, ...);

static inline const uint8_t *take_bytes(Reader *reader, size_t length) {
    if (length > (size_t)(reader->end - reader->at)) {
        reader_fail(reader, "the class file or one of its attributes is truncated");
    }
    reader->at += length;
    return reader->at - length;
}

static inline uint16_t take_u2(Reader *reader) {
    return read_u2(take_bytes(reader, 2));
}

static inline uint32_t take_u4(Reader *reader) {
    return read_u4(take_bytes(reader, 4));
}

// constant_pool.c
void read_constant_pool(Reader *reader);
const Constant *constant_at(Reader *reader, uint16_t index, ConstantTag tag);
Symbol take_text(Reader *reader);
// Never the name of an array class. An optional one is NULL for the index 0.
Symbol take_class_name(Reader *reader);
Symbol take_optional_class_name(Reader *reader);
void take_class_names(Reader *reader, NameList *list);
void check_field_form(Reader *reader, Symbol name, Symbol descriptor);
void check_method_form(Reader *reader, Symbol name, Symbol descriptor);

// attributes.c
void read_class_attributes(Reader *reader);
void read_field_attributes(Reader *reader, FieldInfo *field);
void read_method_attributes(Reader *reader, MethodInfo *method);
