#include "runtime/declared_exceptions.h"

#include "util/bytes.h"

// The sizes of what precedes the count of attributes in a member, and the content in an attribute.
enum { MEMBER_HEAD = 6, ATTRIBUTE_HEAD = 6 };

static const uint8_t *after_attribute(const uint8_t *attribute) {
    return attribute + ATTRIBUTE_HEAD + read_u4(attribute + 2);
}

static const uint8_t *after_members(const uint8_t *at, size_t count) {
    for (; count > 0; count--) {
        int attributes = read_u2(at + MEMBER_HEAD);
        for (at += MEMBER_HEAD + 2; attributes > 0; attributes--)
            at = after_attribute(at);
    }
    return at;
}

// The class file's reader has checked the length of each attribute, but not this one's content.
static void add_class_names(Vector *names, const ClassFile *file, const uint8_t *attribute) {
    const uint8_t *end = after_attribute(attribute);
    for (const uint8_t *at = attribute + ATTRIBUTE_HEAD + 2; at + 2 <= end; at += 2) {
        uint16_t index = read_u2(at);
        if (index < file->constant_count && file->constants[index].tag == CONSTANT_CLASS)
            vector_push(names, (void *)file->constants[index].text);
    }
}

Vector declared_exceptions(const Method *method) {
    const ClassFile *file = method->version->file;
    // After the pool come the flags, the class, its superclass and its interfaces.
    const uint8_t *at = file->pool_bytes + file->pool_length + 6;
    at += 2 + 2 * (size_t)read_u2(at);
    at = after_members(at + 2, read_u2(at));
    at = after_members(at + 2, (size_t)(method->info - file->methods));
    Vector names = {0};
    const uint8_t *end = after_members(at, 1);
    for (at += MEMBER_HEAD + 2; at < end; at = after_attribute(at)) {
        if (strcmp(file->constants[read_u2(at)].text, "Exceptions") == 0)
            add_class_names(&names, file, at);
    }
    return names;
}
