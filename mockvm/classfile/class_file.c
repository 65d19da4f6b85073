// The frame of a class file: its header, its fields and its methods (JVMS 4.1, 4.5, 4.6).
#include "classfile/class_file.h"

#include <stdio.h>

#include "classfile/descriptor.h"
#include "classfile/reader.h"

enum {
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    // Other bits are unassigned, and are ignored.
    CLASS_FLAGS = ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT |
        ACC_SYNTHETIC | ACC_ANNOTATION | ACC_ENUM,
    FIELD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT |
        ACC_SYNTHETIC | ACC_ENUM,
    METHOD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_BRIDGE |
        ACC_VARARGS | ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT | ACC_SYNTHETIC,
};

void reader_fail(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error->message, sizeof reader->error->message, format, arguments);
    va_end(arguments);
    longjmp(reader->failure, 1);
}

static bool has_all(unsigned access, unsigned flags) {
    return (access & flags) == flags;
}

static bool has_several(unsigned access, unsigned flags) {
    return __builtin_popcount(access & flags) > 1;
}

static void read_version(Reader *reader) {
    ClassFile *file = reader->file;
    if (take_u4(reader) != CLASS_FILE_MAGIC)
        reader_fail(reader, "not a class file: wrong magic number");
    unsigned minor = file->minor_version = take_u2(reader);
    unsigned major = file->major_version = take_u2(reader);
    if (major < JAVA_1 || major > JAVA_25 || (major >= JAVA_12 && minor != 0)) {
        reader->error->kind = CLASS_FILE_UNSUPPORTED_VERSION;
        reader_fail(reader, "class file version %u.%u; this VM reads %d to %d, without previews",
                    major, minor, JAVA_1, JAVA_25);
    }
}

static void read_hierarchy(Reader *reader) {
    ClassFile *file = reader->file;
    file->access = take_u2(reader) & CLASS_FLAGS;
    bool is_interface = file->access & ACC_INTERFACE;
    if (is_interface && file->major_version < JAVA_6) file->access |= ACC_ABSTRACT;
    if (has_all(file->access, ACC_ABSTRACT | ACC_FINAL) ||
        (is_interface && !(file->access & ACC_ABSTRACT))) {
        reader_fail(reader, "illegal class modifiers 0x%X", file->access);
    }
    file->name = take_class_name(reader);
    file->super_name = take_optional_class_name(reader);
    Symbol object = symbol("java/lang/Object");
    if ((file->name == object) != !file->super_name ||
        (is_interface && file->super_name != object)) {
        reader_fail(reader, "%s has an illegal superclass", file->name);
    }
    take_class_names(reader, &file->interfaces);
}

static void read_field(Reader *reader, FieldInfo *field) {
    unsigned access = field->access = take_u2(reader) & FIELD_FLAGS;
    field->name = take_text(reader);
    field->descriptor = take_text(reader);
    check_field_form(reader, field->name, field->descriptor);
    bool in_interface = reader->file->access & ACC_INTERFACE;
    if (has_several(access, VISIBILITY) || has_all(access, ACC_FINAL | ACC_VOLATILE) ||
        (in_interface && !has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL))) {
        reader_fail(reader, "the field %s has the illegal modifiers 0x%X", field->name, access);
    }
    read_field_attributes(reader, field);
}

static bool method_access_is_legal(const ClassFile *file, const MethodInfo *method) {
    enum { NEED_A_CLASS = ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE };
    unsigned access = method->access;
    bool in_interface = file->access & ACC_INTERFACE;
    if (has_several(access, VISIBILITY)) return false;
    if (method->name[0] == '<') {
        return !in_interface && !(access & (NEED_A_CLASS | ACC_STATIC | ACC_ABSTRACT));
    }
    if ((access & ACC_ABSTRACT) && (access & (NEED_A_CLASS | ACC_PRIVATE | ACC_STATIC)))
        return false;
    if (!in_interface) return true;
    if (file->major_version < JAVA_8) return has_all(access, ACC_PUBLIC | ACC_ABSTRACT);
    return (access & (ACC_PUBLIC | ACC_PRIVATE)) && !(access & NEED_A_CLASS);
}

static void read_method(Reader *reader, MethodInfo *method) {
    method->access = take_u2(reader) & METHOD_FLAGS;
    Symbol name = method->name = take_text(reader);
    method->descriptor = take_text(reader);
    check_method_form(reader, name, method->descriptor);
    if (strcmp(name, "<clinit>") == 0) {
        bool is_static = (method->access & ACC_STATIC) || reader->file->major_version < JAVA_7;
        if (!is_static || strcmp(method->descriptor, "()V") != 0) {
            reader_fail(reader, "<clinit> must be static and take no arguments");
        }
        method->access = ACC_STATIC | (method->access & (ACC_STRICT | ACC_SYNTHETIC));
    } else if (!method_access_is_legal(reader->file, method)) {
        reader_fail(reader, "the method %s has the illegal modifiers 0x%X", name, method->access);
    }
    read_method_attributes(reader, method);
    if (!method->code != !!(method->access & (ACC_NATIVE | ACC_ABSTRACT))) {
        reader_fail(reader, "the method %s must %s code", name, method->code ? "not have" : "have");
    }
    int slots = descriptor_parameter_slots(method->descriptor) + !(method->access & ACC_STATIC);
    if (slots > MAX_ARGUMENT_SLOTS || (method->code && slots > method->code->max_locals)) {
        reader_fail(reader, "the arguments of %s do not fit its frame", name);
    }
}

typedef struct {
    Symbol name, descriptor;
} Declaration;

// Through a hash table of its own, to stay linear. The descriptor tells a field from a method, and
// an interface has none.
static Symbol find_duplicate(const ClassFile *file) {
    uint32_t members = file->field_count + file->method_count;
    uint32_t count = members + file->interfaces.count, capacity = 2 * count;
    Declaration *seen = NEW_ARRAY(Declaration, capacity);
    Symbol duplicate = NULL;
    for (uint32_t i = 0; i < count && !duplicate; i++) {
        Declaration next;
        if (i < file->field_count) {
            next = (Declaration){file->fields[i].name, file->fields[i].descriptor};
        } else if (i < members) {
            const MethodInfo *method = &file->methods[i - file->field_count];
            next = (Declaration){method->name, method->descriptor};
        } else {
            next = (Declaration){file->interfaces.names[i - members], NULL};
        }
        uint32_t at =
            (uint32_t)(((uintptr_t)next.name * 31 + (uintptr_t)next.descriptor) >> 4) % capacity;
        while (seen[at].name && memcmp(&seen[at], &next, sizeof next) != 0)
            at = (at + 1) % capacity;
        duplicate = seen[at].name;
        seen[at] = next;
    }
    free(seen);
    return duplicate;
}

static void read_members(Reader *reader) {
    ClassFile *file = reader->file;
    file->field_count = take_u2(reader);
    file->fields = NEW_ARRAY(FieldInfo, file->field_count);
    for (uint32_t i = 0; i < file->field_count; i++)
        read_field(reader, &file->fields[i]);
    file->method_count = take_u2(reader);
    file->methods = NEW_ARRAY(MethodInfo, file->method_count);
    for (uint32_t i = 0; i < file->method_count; i++)
        read_method(reader, &file->methods[i]);
    Symbol duplicate = find_duplicate(file);
    if (duplicate) reader_fail(reader, "%s is declared twice", duplicate);
}

static bool read_whole_file(Reader *reader) {
    if (setjmp(reader->failure)) return false;
    read_version(reader);
    read_constant_pool(reader);
    read_hierarchy(reader);
    read_members(reader);
    read_class_attributes(reader);
    if (reader->at != reader->end) reader_fail(reader, "extra bytes at the end of the class file");
    return true;
}

ClassFile *class_file_read(const uint8_t *bytes, size_t length, ClassFileError *error) {
    ClassFile *file = NEW(ClassFile);
    file->bytes = must_copy(bytes, length);
    file->length = length;
    error->kind = CLASS_FILE_MALFORMED;
    Reader reader = {.at = file->bytes, .end = file->bytes + length, .file = file, .error = error};
    if (read_whole_file(&reader)) return file;
    class_file_free(file);
    return NULL;
}

static void code_free(Code *code) {
    if (!code) return;
    free(code->handlers);
    free(code->lines);
    free(code->locals);
    free(code);
}

void class_file_free(ClassFile *file) {
    if (!file) return;
    for (uint32_t i = 0; i < file->method_count; i++)
        code_free(file->methods[i].code);
    for (uint32_t i = 0; i < file->bootstrap_count; i++)
        free(file->bootstraps[i].arguments);
    free(file->bootstraps);
    free(file->methods);
    free(file->fields);
    free(file->constants);
    free(file->interfaces.names);
    free(file->member_classes.names);
    free(file->nest_members.names);
    free(file->permitted_subclasses.names);
    free(file->record_components.names);
    free(file->debug_extension);
    free(file->bytes);
    free(file);
}

int code_line_at(const Code *code, uint32_t pc) {
    const LineEntry *best = NULL;
    for (uint32_t i = 0; i < code->line_count; i++) {
        const LineEntry *entry = &code->lines[i];
        if (entry->start == pc) return entry->line;
        if (entry->start < pc && (!best || entry->start >= best->start)) best = entry;
    }
    return best ? best->line : -1;
}
