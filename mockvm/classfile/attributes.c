// The attributes that the VM has a use for (JVMS 4.7). All others are skipped.
#include "classfile/descriptor.h"
#include "classfile/reader.h"

typedef struct {
    const char *name;
    void (*read)(Reader *reader, void *owner);
    bool may_repeat;
} Attribute;

// `known` ends with an entry that has no name.
static void read_attributes(Reader *reader, const Attribute *known, void *owner) {
    uint32_t seen = 0;
    for (uint16_t left = take_u2(reader); left > 0; left--) {
        Symbol name = take_text(reader);
        const uint8_t *content = take_bytes(reader, take_u4(reader));
        int which = 0;
        while (known[which].name && strcmp(known[which].name, name) != 0)
            which++;
        if (!known[which].name) continue;
        if (seen >> which & 1) reader_fail(reader, "more than one %s attribute", name);
        if (!known[which].may_repeat) seen |= 1U << which;

        const uint8_t *outer_end = reader->end;
        reader->end = reader->at;
        reader->at = content;
        known[which].read(reader, owner);
        if (reader->at != reader->end) reader_fail(reader, "a %s attribute is too long", name);
        reader->end = outer_end;
    }
}

static void read_line_numbers(Reader *reader, void *owner) {
    Code *code = owner;
    size_t count = take_u2(reader);
    code->has_line_table = true;
    code->lines = must_realloc(code->lines, (code->line_count + count) * sizeof(LineEntry));
    while (count-- > 0) {
        LineEntry *entry = &code->lines[code->line_count++];
        entry->start = take_u2(reader);
        entry->line = take_u2(reader);
        if (entry->start >= code->length) reader_fail(reader, "a line starts outside the code");
    }
}

static LocalEntry take_local(Reader *reader) {
    LocalEntry entry = {.start = take_u2(reader)};
    entry.length = take_u2(reader);
    entry.name = take_text(reader);
    entry.descriptor = take_text(reader);
    entry.slot = take_u2(reader);
    return entry;
}

static void read_locals(Reader *reader, void *owner) {
    Code *code = owner;
    size_t count = take_u2(reader);
    code->has_local_table = true;
    code->locals = must_realloc(code->locals, (code->local_count + count) * sizeof(LocalEntry));
    while (count-- > 0) {
        LocalEntry entry = take_local(reader);
        check_field_form(reader, entry.name, entry.descriptor);
        if (entry.start >= code->length || entry.length > code->length - entry.start ||
            entry.slot + kind_width(kind_of(entry.descriptor[0])) > code->max_locals) {
            reader_fail(reader, "the local %s is outside the code or the frame", entry.name);
        }
        code->locals[code->local_count++] = entry;
    }
}

static void read_local_types(Reader *reader, void *owner) {
    Code *code = owner;
    for (uint16_t left = take_u2(reader); left > 0; left--) {
        LocalEntry typed = take_local(reader);
        for (uint32_t i = 0; i < code->local_count; i++) {
            LocalEntry *entry = &code->locals[i];
            if (entry->start == typed.start && entry->slot == typed.slot &&
                entry->name == typed.name) {
                entry->generic_signature = typed.descriptor;
            }
        }
    }
}

static void read_handlers(Reader *reader, Code *code) {
    code->handler_count = take_u2(reader);
    code->handlers = NEW_ARRAY(Handler, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        Handler *handler = &code->handlers[i];
        handler->start = take_u2(reader);
        handler->end = take_u2(reader);
        handler->target = take_u2(reader);
        handler->catch_type = take_u2(reader);
        if (handler->start >= handler->end || handler->end > code->length ||
            handler->target >= code->length) {
            reader_fail(reader, "an exception handler has an illegal range or target");
        }
        if (handler->catch_type) constant_at(reader, handler->catch_type, CONSTANT_CLASS);
    }
}

static void read_stack_map(Reader *reader, void *owner) {
    Code *code = owner;
    code->stack_map_length = reader->end - reader->at;
    code->stack_map = take_bytes(reader, code->stack_map_length);
}

static void read_code(Reader *reader, void *owner) {
    static const Attribute tables[] = {
        {"LineNumberTable", read_line_numbers, true},
        {"LocalVariableTable", read_locals, true},
        {"StackMapTable", read_stack_map, false},
        {0},
    };
    static const Attribute types[] = {{"LocalVariableTypeTable", read_local_types, true}, {0}};
    MethodInfo *method = owner;
    Code *code = method->code = NEW(Code);
    code->max_stack = take_u2(reader);
    code->max_locals = take_u2(reader);
    code->length = take_u4(reader);
    if (code->length == 0 || code->length > UINT16_MAX) {
        reader_fail(reader, "the code of %s has the illegal length %u", method->name, code->length);
    }
    code->bytes = take_bytes(reader, code->length);
    read_handlers(reader, code);
    const uint8_t *attributes = reader->at;
    read_attributes(reader, tables, code);
    if (code->local_count == 0) return;
    // The generic types may come before the locals that they describe.
    reader->at = attributes;
    read_attributes(reader, types, code);
}

static void read_method_signature(Reader *reader, void *owner) {
    ((MethodInfo *)owner)->generic_signature = take_text(reader);
}

static void mark_method_synthetic(UNUSED Reader *reader, void *owner) {
    ((MethodInfo *)owner)->access |= ACC_SYNTHETIC;
}

void read_method_attributes(Reader *reader, MethodInfo *method) {
    static const Attribute known[] = {
        {"Code", read_code, false},
        {"Signature", read_method_signature, false},
        {"Synthetic", mark_method_synthetic, true},
        {0},
    };
    read_attributes(reader, known, method);
}

static void read_constant_value(Reader *reader, void *owner) {
    static const ConstantTag tags[] = {
        [KIND_INT] = CONSTANT_INTEGER,      [KIND_LONG] = CONSTANT_LONG,
        [KIND_FLOAT] = CONSTANT_FLOAT,      [KIND_DOUBLE] = CONSTANT_DOUBLE,
        [KIND_REFERENCE] = CONSTANT_STRING,
    };
    FieldInfo *field = owner;
    uint16_t index = take_u2(reader);
    if (!(field->access & ACC_STATIC)) return;
    Kind kind = kind_of(field->descriptor[0]);
    if (kind == KIND_REFERENCE && strcmp(field->descriptor, "Ljava/lang/String;") != 0) {
        reader_fail(reader, "the type of the field %s has no constants", field->name);
    }
    constant_at(reader, index, tags[kind]);
    field->constant_value = index;
}

static void read_field_signature(Reader *reader, void *owner) {
    ((FieldInfo *)owner)->generic_signature = take_text(reader);
}

static void mark_field_synthetic(UNUSED Reader *reader, void *owner) {
    ((FieldInfo *)owner)->access |= ACC_SYNTHETIC;
}

void read_field_attributes(Reader *reader, FieldInfo *field) {
    static const Attribute known[] = {
        {"ConstantValue", read_constant_value, false},
        {"Signature", read_field_signature, false},
        {"Synthetic", mark_field_synthetic, true},
        {0},
    };
    read_attributes(reader, known, field);
}

static void read_source_file(Reader *reader, void *owner) {
    ((ClassFile *)owner)->source_file = take_text(reader);
}

static void read_class_signature(Reader *reader, void *owner) {
    ((ClassFile *)owner)->generic_signature = take_text(reader);
}

static void mark_class_synthetic(UNUSED Reader *reader, void *owner) {
    ((ClassFile *)owner)->access |= ACC_SYNTHETIC;
}

static void read_debug_extension(Reader *reader, void *owner) {
    size_t length = reader->end - reader->at;
    char *text = ((ClassFile *)owner)->debug_extension = NEW_ARRAY(char, length + 1);
    memcpy(text, take_bytes(reader, length), length);
}

static void read_nest_host(Reader *reader, void *owner) {
    ((ClassFile *)owner)->nest_host = take_class_name(reader);
}

static void read_nest_members(Reader *reader, void *owner) {
    take_class_names(reader, &((ClassFile *)owner)->nest_members);
}

static void read_permitted_subclasses(Reader *reader, void *owner) {
    take_class_names(reader, &((ClassFile *)owner)->permitted_subclasses);
}

static void read_record(Reader *reader, void *owner) {
    static const Attribute none[] = {{0}};
    ClassFile *file = owner;
    NameList *components = &file->record_components;
    file->is_record = true;
    components->count = 2 * take_u2(reader);
    components->names = NEW_ARRAY(Symbol, components->count);
    for (uint32_t i = 0; i < components->count; i += 2) {
        components->names[i] = take_text(reader);
        components->names[i + 1] = take_text(reader);
        check_field_form(reader, components->names[i], components->names[i + 1]);
        read_attributes(reader, none, NULL);
    }
}

static void read_inner_classes(Reader *reader, void *owner) {
    ClassFile *file = owner;
    uint16_t count = take_u2(reader);
    NameList *members = &file->member_classes;
    members->names = NEW_ARRAY(Symbol, count);
    for (uint16_t left = count; left > 0; left--) {
        Symbol inner = take_class_name(reader);
        Symbol outer = take_optional_class_name(reader);
        uint16_t name_index = take_u2(reader);
        Symbol name =
            name_index ? constant_at(reader, name_index, CONSTANT_UTF8)->text : symbol("");
        uint16_t access = take_u2(reader);
        if (outer == file->name) members->names[members->count++] = inner;
        if (inner != file->name) continue;
        file->inner_name = name;
        file->outer_name = outer;
        file->inner_access = access;
    }
}

static void read_enclosing_method(Reader *reader, void *owner) {
    ClassFile *file = owner;
    file->enclosing_class = take_class_name(reader);
    uint16_t method = take_u2(reader);
    if (method) file->enclosing_method = constant_at(reader, method, CONSTANT_NAME_AND_TYPE);
}

static void read_bootstrap_methods(Reader *reader, void *owner) {
    ClassFile *file = owner;
    file->bootstrap_count = take_u2(reader);
    file->bootstraps = NEW_ARRAY(BootstrapMethod, file->bootstrap_count);
    for (uint32_t i = 0; i < file->bootstrap_count; i++) {
        BootstrapMethod *method = &file->bootstraps[i];
        method->handle = take_u2(reader);
        constant_at(reader, method->handle, CONSTANT_METHOD_HANDLE);
        method->argument_count = take_u2(reader);
        method->arguments = NEW_ARRAY(uint16_t, method->argument_count);
        for (uint32_t j = 0; j < method->argument_count; j++) {
            uint16_t index = method->arguments[j] = take_u2(reader);
            if (index >= file->constant_count || !constant_type(&file->constants[index])) {
                reader_fail(reader, "constant %u cannot be a bootstrap argument", index);
            }
        }
    }
}

void read_class_attributes(Reader *reader) {
    static const Attribute known[] = {
        {"SourceFile", read_source_file, false},
        {"InnerClasses", read_inner_classes, false},
        {"EnclosingMethod", read_enclosing_method, false},
        {"Signature", read_class_signature, false},
        {"NestHost", read_nest_host, false},
        {"NestMembers", read_nest_members, false},
        {"BootstrapMethods", read_bootstrap_methods, false},
        {"PermittedSubclasses", read_permitted_subclasses, false},
        {"Record", read_record, false},
        {"SourceDebugExtension", read_debug_extension, false},
        {"Synthetic", mark_class_synthetic, true},
        {0},
    };
    ClassFile *file = reader->file;
    read_attributes(reader, known, file);
    for (uint32_t i = 1; i < file->constant_count; i++) {
        const Constant *constant = &file->constants[i];
        if (constant->tag >= CONSTANT_DYNAMIC && constant->first >= file->bootstrap_count) {
            reader_fail(reader, "constant %u has no bootstrap method", i);
        }
    }
}
