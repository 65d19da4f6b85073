// The constant pool (JVMS 4.4), and the forms of names (JVMS 4.2).
#include "classfile/descriptor.h"
#include "classfile/reader.h"

const Constant *constant_at(Reader *reader, uint16_t index, ConstantTag tag) {
    const ClassFile *file = reader->file;
    if (index >= file->constant_count || file->constants[index].tag != tag) {
        reader_fail(reader, "constant %u is missing or has not the tag %d", index, tag);
    }
    return &file->constants[index];
}

static Symbol text_at(Reader *reader, uint16_t index) {
    return constant_at(reader, index, CONSTANT_UTF8)->text;
}

Symbol take_text(Reader *reader) {
    return text_at(reader, take_u2(reader));
}

static Symbol class_name_at(Reader *reader, uint16_t index) {
    Symbol name = constant_at(reader, index, CONSTANT_CLASS)->text;
    if (name[0] == '[') reader_fail(reader, "the array type %s stands for a class", name);
    return name;
}

Symbol take_class_name(Reader *reader) {
    return class_name_at(reader, take_u2(reader));
}

Symbol take_optional_class_name(Reader *reader) {
    uint16_t index = take_u2(reader);
    return index ? class_name_at(reader, index) : NULL;
}

void take_class_names(Reader *reader, NameList *list) {
    list->count = take_u2(reader);
    list->names = NEW_ARRAY(Symbol, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        list->names[i] = take_class_name(reader);
}

void check_field_form(Reader *reader, Symbol name, Symbol descriptor) {
    if (!name[0] || strpbrk(name, ".;[/")) reader_fail(reader, "illegal field name \"%s\"", name);
    if (!is_field_descriptor(descriptor)) {
        reader_fail(reader, "%s has the illegal descriptor \"%s\"", name, descriptor);
    }
}

void check_method_form(Reader *reader, Symbol name, Symbol descriptor) {
    bool initializes = name[0] == '<' && (!strcmp(name, "<init>") || !strcmp(name, "<clinit>"));
    if (!initializes && (!name[0] || strpbrk(name, ".;[/<>"))) {
        reader_fail(reader, "illegal method name \"%s\"", name);
    }
    if (!is_method_descriptor(descriptor) ||
        (initializes && *descriptor_result(descriptor) != 'V')) {
        reader_fail(reader, "%s has the illegal descriptor \"%s\"", name, descriptor);
    }
    if (descriptor_parameter_slots(descriptor) > MAX_ARGUMENT_SLOTS) {
        reader_fail(reader, "%s has too many parameters", name);
    }
}

static bool is_modified_utf8(const uint8_t *at, size_t length) {
    for (const uint8_t *end = at + length; at < end;) {
        uint8_t lead = *at++;
        if (lead && lead < 0x80) continue;
        if (lead < 0xC0 || lead >= 0xF0) return false;
        for (int more = lead < 0xE0 ? 1 : 2; more > 0; more--, at++) {
            if (at == end || (*at & 0xC0) != 0x80) return false;
        }
    }
    return true;
}

static Symbol take_utf8(Reader *reader) {
    uint16_t length = take_u2(reader);
    const uint8_t *text = take_bytes(reader, length);
    if (!is_modified_utf8(text, length)) reader_fail(reader, "a constant is not modified UTF-8");
    return symbol_of((const char *)text, length);
}

static int first_version_with(uint8_t tag) {
    if (tag == CONSTANT_DYNAMIC) return JAVA_11;
    return tag >= CONSTANT_METHOD_HANDLE ? JAVA_7 : JAVA_1;
}

// Returns the number of entries that the constant takes.
static int read_constant(Reader *reader, Constant *constant) {
    constant->tag = *take_bytes(reader, 1);
    if (reader->file->major_version < first_version_with(constant->tag)) {
        reader_fail(reader, "this version has no constant tag %u", constant->tag);
    }
    switch (constant->tag) {
    case CONSTANT_UTF8: constant->text = take_utf8(reader); return 1;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: constant->bits = take_u4(reader); return 1;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits = (uint64_t)take_u4(reader) << 32;
        constant->bits |= take_u4(reader);
        return 2;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: constant->first = take_u2(reader); return 1;
    case CONSTANT_METHOD_HANDLE:
        constant->first = *take_bytes(reader, 1);
        constant->second = take_u2(reader);
        return 1;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        constant->first = take_u2(reader);
        constant->second = take_u2(reader);
        return 1;
    default: reader_fail(reader, "unknown constant tag %u", constant->tag);
    }
}

// Goes to the texts themselves, so the order of the entries does not matter.
static void link_name_and_type(Reader *reader, Constant *constant, const Constant *pair) {
    constant->name = text_at(reader, pair->first);
    constant->descriptor = text_at(reader, pair->second);
}

static void link_member(Reader *reader, Constant *member) {
    link_name_and_type(reader, member, constant_at(reader, member->second, CONSTANT_NAME_AND_TYPE));
    if (member->tag < CONSTANT_DYNAMIC) constant_at(reader, member->first, CONSTANT_CLASS);
    if (member->tag == CONSTANT_FIELD || member->tag == CONSTANT_DYNAMIC) {
        check_field_form(reader, member->name, member->descriptor);
        return;
    }
    check_method_form(reader, member->name, member->descriptor);
    if (member->name[0] == '<' &&
        (member->tag != CONSTANT_METHOD || strcmp(member->name, "<init>") != 0)) {
        reader_fail(reader, "a constant refers to %s", member->name);
    }
}

static void link_constant(Reader *reader, Constant *constant) {
    switch (constant->tag) {
    case CONSTANT_STRING: constant->text = text_at(reader, constant->first); break;
    case CONSTANT_CLASS:
        constant->text = text_at(reader, constant->first);
        if (!is_class_name(constant->text)) {
            reader_fail(reader, "illegal class name \"%s\"", constant->text);
        }
        break;
    case CONSTANT_METHOD_TYPE:
        constant->text = text_at(reader, constant->first);
        check_method_form(reader, "a method type", constant->text);
        break;
    case CONSTANT_NAME_AND_TYPE: link_name_and_type(reader, constant, constant); break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: link_member(reader, constant); break;
    default: break;
    }
}

static bool handle_fits(uint16_t kind, const Constant *member) {
    if (kind >= HANDLE_GET_FIELD && kind <= HANDLE_PUT_STATIC) return member->tag == CONSTANT_FIELD;
    if (member->tag != CONSTANT_METHOD && member->tag != CONSTANT_INTERFACE_METHOD) return false;
    if (member->name[0] == '<') return kind == HANDLE_NEW_INVOKE_SPECIAL;
    if (kind == HANDLE_INVOKE_STATIC || kind == HANDLE_INVOKE_SPECIAL) return true;
    return kind ==
           (member->tag == CONSTANT_METHOD ? HANDLE_INVOKE_VIRTUAL : HANDLE_INVOKE_INTERFACE);
}

void read_constant_pool(Reader *reader) {
    ClassFile *file = reader->file;
    uint32_t count = file->constant_count = take_u2(reader), index = 1;
    file->constants = NEW_ARRAY(Constant, count);
    file->pool_bytes = reader->at;
    while (index < count)
        index += read_constant(reader, &file->constants[index]);
    if (index != count) reader_fail(reader, "the constant pool does not match its count");
    file->pool_length = reader->at - file->pool_bytes;

    for (index = 1; index < count; index++)
        link_constant(reader, &file->constants[index]);
    for (index = 1; index < count; index++) {
        const Constant *handle = &file->constants[index];
        if (handle->tag != CONSTANT_METHOD_HANDLE) continue;
        if (handle->second >= count ||
            !handle_fits(handle->first, &file->constants[handle->second])) {
            reader_fail(reader, "constant %u is an illegal method handle", index);
        }
    }
}

char constant_type(const Constant *constant) {
    switch (constant->tag) {
    case CONSTANT_INTEGER: return 'I';
    case CONSTANT_FLOAT: return 'F';
    case CONSTANT_LONG: return 'J';
    case CONSTANT_DOUBLE: return 'D';
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_METHOD_TYPE: return 'L';
    case CONSTANT_DYNAMIC: return constant->descriptor[0];
    default: return 0;
    }
}
