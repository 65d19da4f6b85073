// What a class is, apart from how a class file happens to spell it.
//
// A VM may rebuild a class file with another constant pool, with its methods and attributes in
// another order, and with ldc_w for ldc. So two files are compared by their outlines. An outline
// has a member for the class itself and for each field, method and record component, and a member
// has a part for each aspect, such as its flags or its LineNumberTable. A part holds a digest, in
// which a constant counts by its value and a place in the code by the number of its instruction.
#ifndef CLASSES_OUTLINE_H
#define CLASSES_OUTLINE_H

#include <stdint.h>
#include <stdio.h>

#include "classes/describe.h"

typedef uint64_t Digest;

static inline Digest mix(Digest digest, uint64_t value) {
    digest = (digest + 1) * 0x9e3779b97f4a7c15U;
    return (digest ^ digest >> 31 ^ value) * 0xd6e8feb86659fd93U;
}

static inline Digest digest_bytes(const void *bytes, size_t length) {
    Digest digest = length;
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return digest;
}

static inline Digest digest_string(const char *string) {
    return digest_bytes(string, strlen(string));
}

// The attributes that have a part of their own. Those that say ESSENTIAL cannot be left out: the
// class would not verify or link, would have other values, or would be refused as a changed one.
#define EACH_ATTRIBUTE(X)                              \
    X(Code, ESSENTIAL)                                 \
    X(StackMapTable, ESSENTIAL)                        \
    X(BootstrapMethods, ESSENTIAL)                     \
    X(ConstantValue, ESSENTIAL)                        \
    X(NestHost, ESSENTIAL)                             \
    X(NestMembers, ESSENTIAL)                          \
    X(PermittedSubclasses, ESSENTIAL)                  \
    X(Record, ESSENTIAL)                               \
    X(Exceptions, DISPENSABLE)                         \
    X(InnerClasses, DISPENSABLE)                       \
    X(EnclosingMethod, DISPENSABLE)                    \
    X(Synthetic, DISPENSABLE)                          \
    X(Signature, DISPENSABLE)                          \
    X(SourceFile, DISPENSABLE)                         \
    X(SourceDebugExtension, DISPENSABLE)               \
    X(LineNumberTable, DISPENSABLE)                    \
    X(LocalVariableTable, DISPENSABLE)                 \
    X(LocalVariableTypeTable, DISPENSABLE)             \
    X(MethodParameters, DISPENSABLE)                   \
    X(AnnotationDefault, DISPENSABLE)                  \
    X(RuntimeVisibleAnnotations, DISPENSABLE)          \
    X(RuntimeVisibleParameterAnnotations, DISPENSABLE) \
    X(RuntimeVisibleTypeAnnotations, DISPENSABLE)

typedef enum {
#define AS_ASPECT(name, need) ASPECT_##name,
    EACH_ATTRIBUTE(AS_ASPECT)
#undef AS_ASPECT
    // The attributes that no API shows: Deprecated, invisible annotations, those in code, and
    // unknown ones. Each has an aspect so that it can be absent while another is there.
    ASPECT_DEPRECATED,
    ASPECT_INVISIBLE_ANNOTATIONS,
    ASPECT_INVISIBLE_PARAMETER_ANNOTATIONS,
    ASPECT_INVISIBLE_TYPE_ANNOTATIONS,
    ASPECT_VISIBLE_CODE_ANNOTATIONS,
    ASPECT_INVISIBLE_CODE_ANNOTATIONS,
    ASPECT_UNKNOWN_ATTRIBUTES,
    // What is not an attribute of its own.
    ASPECT_VERSION,
    ASPECT_NAME,
    ASPECT_SUPERTYPES,
    ASPECT_INTERFACES,
    ASPECT_PRESENCE,       // of a field or a record component: also its position
    ASPECT_ORDER_OF_NAMES, // of a class's methods; overloads may change places
    ASPECT_ORDER_OF_METHODS,
    ASPECT_FLAGS, // without ACC_SYNTHETIC, which counts as the attribute does
    ASPECT_NATIVE,
    ASPECT_DECLARER,
    ASPECT_OBSOLETE,
    ASPECT_MAX_STACK,
    ASPECT_MAX_LOCALS,
    ASPECT_ARGUMENT_SLOTS,
    ASPECT_EXTENT,
    ASPECT_HANDLERS,
    ASPECT_COUNT,
} Aspect;

enum { ESSENTIAL = true, DISPENSABLE = false };
enum { FLAG_STATIC = 0x8, FLAG_NATIVE = 0x100, FLAG_SYNTHETIC = 0x1000 };

// Bits, so that a question can be about several.
typedef enum {
    OF_CLASS = 1,
    OF_FIELD = 2,
    OF_METHOD = 4,
    OF_COMPONENT = 8,
    OF_ANY = 15,
} MemberKind;

typedef struct {
    Digest content;   // the sum over the entries, so their order is of no account
    int entries;      // 0 if the member lacks the part
    jvmtiError error; // of the function that should have told it
} Part;

typedef struct Member {
    struct Member *next;
    MemberKind kind;
    Digest name;
    Digest key;     // of the kind, the name and the descriptor
    char label[80]; // the start of the name and the descriptor
    bool is_matched;
    Part parts[ASPECT_COUNT];
} Member;

// A zeroed one is empty.
typedef struct {
    Member *first, *last; // the first stands for the class
    int count;
    const char *flaw; // why the bytes that it was read from are malformed, or NULL
} Outline;

// Modified UTF-8 that need not end in a zero.
typedef struct {
    const char *start;
    int length;
} Chars;

static inline Chars chars_of(const char *string) {
    return (Chars){string ? string : "", string ? (int)strlen(string) : 0};
}

static inline Digest digest_chars(Chars chars) {
    return digest_bytes(chars.start, (size_t)chars.length);
}

static inline void add_entry(Member *member, Aspect aspect, Digest entry) {
    member->parts[aspect].content += mix(entry, aspect);
    member->parts[aspect].entries++;
}

static inline Member *add_member(Outline *outline, MemberKind kind, Chars name, Chars descriptor) {
    Member *member = zeroed(0, sizeof *member);
    member->kind = kind;
    member->name = digest_chars(name);
    if (kind != OF_CLASS) member->key = mix(mix(kind, member->name), digest_chars(descriptor));
    (void)snprintf(member->label, sizeof member->label, "%.*s%.*s", name.length, name.start,
                   kind == OF_METHOD ? descriptor.length : 0, descriptor.start);
    *(outline->last ? &outline->last->next : &outline->first) = member;
    outline->count++;
    return outline->last = member;
}

static inline void add_position(Outline *outline, const Member *method, int position) {
    add_entry(outline->first, ASPECT_ORDER_OF_NAMES, mix(method->name, (Digest)position));
    add_entry(outline->first, ASPECT_ORDER_OF_METHODS, mix(method->key, (Digest)position));
}

static inline void free_outline(Outline *outline) {
    while (outline->first) {
        Member *next = outline->first->next;
        free(outline->first);
        outline->first = next;
    }
}

#endif
