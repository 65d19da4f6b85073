// Outlines a whole class file (JVMS 4.1 and 4.7).
#ifndef CLASSES_READ_CLASS_H
#define CLASSES_READ_CLASS_H

#include "classes/read_annotations.h"

// Whose attributes are being read.
typedef struct {
    Outline *outline;
    Member *member;
    Locals *locals;       // of a method, at its start
    const Places *places; // inside a Code attribute
} Owner;

static inline Aspect aspect_named(Chars name) {
    static const char *const names[ASPECT_UNKNOWN_ATTRIBUTES] = {
        [ASPECT_DEPRECATED] = "Deprecated",
        [ASPECT_INVISIBLE_ANNOTATIONS] = "RuntimeInvisibleAnnotations",
        [ASPECT_INVISIBLE_PARAMETER_ANNOTATIONS] = "RuntimeInvisibleParameterAnnotations",
        [ASPECT_INVISIBLE_TYPE_ANNOTATIONS] = "RuntimeInvisibleTypeAnnotations",
#define AS_NAME(name, need) [ASPECT_##name] = #name,
        EACH_ATTRIBUTE(AS_NAME)
#undef AS_NAME
    };
    Aspect aspect = 0;
    while (aspect < ASPECT_UNKNOWN_ATTRIBUTES && !(names[aspect] && chars_are(name, names[aspect])))
        aspect++;
    return aspect;
}

// Out of its place, an attribute means nothing.
static inline Aspect aspect_of_attribute(Chars name, bool is_in_code) {
    Aspect aspect = aspect_named(name);
    bool needs_code = aspect == ASPECT_StackMapTable ||
                      (aspect >= ASPECT_LineNumberTable && aspect <= ASPECT_LocalVariableTypeTable);
    if (!is_in_code) return needs_code ? ASPECT_UNKNOWN_ATTRIBUTES : aspect;
    if (aspect == ASPECT_RuntimeVisibleTypeAnnotations) return ASPECT_VISIBLE_CODE_ANNOTATIONS;
    if (aspect == ASPECT_INVISIBLE_TYPE_ANNOTATIONS) return ASPECT_INVISIBLE_CODE_ANNOTATIONS;
    return needs_code ? aspect : ASPECT_UNKNOWN_ATTRIBUTES;
}

static inline void take_attributes(Reader *reader, Owner owner);

static inline void take_code(Reader *reader, Owner owner) {
    add_entry(owner.member, ASPECT_MAX_STACK, (Digest)take_u2(reader));
    add_entry(owner.member, ASPECT_MAX_LOCALS, (Digest)take_u2(reader));
    add_entry(owner.member, ASPECT_ARGUMENT_SLOTS, (Digest)owner.locals->slots);
    add_entry(owner.member, ASPECT_EXTENT, true);
    Places places = take_instructions(reader, owner.member, take_u4(reader));
    take_handlers(reader, &places, owner.member);
    owner.places = &places;
    take_attributes(reader, owner);
    free(places.numbers);
}

static inline void take_record(Reader *reader, Owner owner) {
    int count = take_u2(reader);
    add_entry(owner.member, ASPECT_Record, (Digest)count);
    for (int i = 0; i < count && !reader->flaw; i++) {
        Chars name = take_chars(reader), descriptor = take_chars(reader);
        Member *component = add_member(owner.outline, OF_COMPONENT, name, descriptor);
        add_entry(component, ASPECT_PRESENCE, (Digest)i);
        take_attributes(reader, (Owner){.outline = owner.outline, .member = component});
    }
}

// It adds no entry: a bootstrap method counts where an instruction uses it.
static inline void take_bootstrap_methods(Reader *reader) {
    for (int left = take_u2(reader); left > 0; left--) {
        mark(reader, MARK_BOOTSTRAP, reader->at);
        take_constant(reader);
        for (int arguments = take_u2(reader); arguments > 0; arguments--)
            take_constant(reader);
    }
    mark(reader, MARK_BOOTSTRAP, reader->at);
}

static inline void take_table(Reader *reader, Member *member, Aspect aspect, const char *form) {
    for (int left = take_u2(reader); left > 0; left--)
        add_entry(member, aspect, take_items(reader, form));
}

static inline void set_synthetic(Member *member) {
    if (!member->parts[ASPECT_Synthetic].entries) add_entry(member, ASPECT_Synthetic, true);
}

static inline void take_attribute(Reader *reader, Owner owner, Aspect aspect) {
    Member *member = owner.member;
    switch (aspect) {
    case ASPECT_Code: take_code(reader, owner); break;
    case ASPECT_StackMapTable: take_stack_map(reader, owner.places, member, owner.locals); break;
    case ASPECT_LineNumberTable: take_lines_of(reader, owner.places, member); break;
    case ASPECT_LocalVariableTable:
    case ASPECT_LocalVariableTypeTable: take_variables(reader, owner.places, member, aspect); break;
    case ASPECT_BootstrapMethods: take_bootstrap_methods(reader); break;
    case ASPECT_Record: take_record(reader, owner); break;
    case ASPECT_Synthetic: set_synthetic(member); break;
    case ASPECT_ConstantValue:
    case ASPECT_NestHost:
    case ASPECT_Signature:
    case ASPECT_SourceFile: add_entry(member, aspect, take_constant(reader)); break;
    case ASPECT_EnclosingMethod: add_entry(member, aspect, take_items(reader, "cc")); break;
    case ASPECT_Exceptions:
    case ASPECT_NestMembers:
    case ASPECT_PermittedSubclasses: take_table(reader, member, aspect, "c"); break;
    case ASPECT_InnerClasses: take_table(reader, member, aspect, "ccc2"); break;
    case ASPECT_MethodParameters:
        for (int i = 0, count = take_u1(reader); i < count; i++)
            add_entry(member, aspect, mix(i, take_items(reader, "c2")));
        break;
    case ASPECT_AnnotationDefault: add_entry(member, aspect, take_element_value(reader, 0)); break;
    case ASPECT_RuntimeVisibleAnnotations:
    case ASPECT_INVISIBLE_ANNOTATIONS: take_annotations(reader, member, aspect, 0); break;
    case ASPECT_RuntimeVisibleParameterAnnotations:
    case ASPECT_INVISIBLE_PARAMETER_ANNOTATIONS:
        take_parameter_annotations(reader, member, aspect);
        break;
    case ASPECT_RuntimeVisibleTypeAnnotations:
    case ASPECT_INVISIBLE_TYPE_ANNOTATIONS:
    case ASPECT_VISIBLE_CODE_ANNOTATIONS:
    case ASPECT_INVISIBLE_CODE_ANNOTATIONS:
        take_type_annotations(reader, owner.places, member, aspect);
        break;
    default: add_entry(member, aspect, take_raw(reader, (uint32_t)(reader->end - reader->at)));
    }
}

// InnerClasses and Synthetic are not among these, since they hold modifiers.
static inline bool only_describes(Aspect aspect) {
    return aspect >= ASPECT_Exceptions && aspect != ASPECT_InnerClasses &&
           aspect != ASPECT_Synthetic;
}

static inline void take_attributes(Reader *reader, Owner owner) {
    for (int left = take_u2(reader); left > 0 && !reader->flaw; left--) {
        jint start = reader->at, outer_end = reader->end;
        Aspect aspect = aspect_of_attribute(take_chars(reader), owner.places != NULL);
        if ((aspect == ASPECT_Code && !owner.locals) ||
            (aspect == ASPECT_Record && owner.member->kind != OF_CLASS))
            aspect = ASPECT_UNKNOWN_ATTRIBUTES;
        // A new version must not change the Record attribute, and so nothing inside it.
        if (only_describes(aspect) && owner.member->kind != OF_COMPONENT)
            mark(reader, MARK_DETAIL, start);
        uint32_t length = take_u4(reader);
        if (!take_bytes(reader, length)) return;
        reader->end = reader->at;
        reader->at -= (jint)length;
        take_attribute(reader, owner, aspect);
        if (reader->at != reader->end) note_flaw(reader, "an attribute has bytes to spare");
        reader->end = outer_end;
    }
}

static inline void add_flags(Member *member, int flags) {
    add_entry(member, ASPECT_FLAGS, (Digest)(flags & ~FLAG_SYNTHETIC));
    if (flags & FLAG_SYNTHETIC) set_synthetic(member);
}

static inline void take_member(Reader *reader, Outline *outline, MemberKind kind, int position,
                               Chars class_name) {
    int flags = take_u2(reader);
    Chars name = take_chars(reader), descriptor = take_chars(reader);
    Member *member = add_member(outline, kind, name, descriptor);
    add_flags(member, flags);
    add_entry(member, ASPECT_PRESENCE, kind == OF_FIELD ? position : 0);
    add_entry(member, ASPECT_DECLARER, true);
    Locals locals = {0};
    if (kind == OF_METHOD) {
        add_position(outline, member, position);
        if (flags & FLAG_NATIVE) add_entry(member, ASPECT_NATIVE, true);
        bool is_new = chars_are(name, "<init>") && !chars_are(class_name, "java/lang/Object");
        locals.slots = !(flags & FLAG_STATIC);
        if (locals.slots)
            add_local(&locals, is_new ? ITEM_UNINITIALIZED_THIS : digest_class(class_name));
        add_parameters(&locals, descriptor);
    }
    take_attributes(reader, (Owner){outline, member, kind == OF_METHOD ? &locals : NULL, NULL});
    free(locals.types);
}

// Code comes before the bootstrap methods that it uses, so this looks ahead from the first field.
static inline void find_bootstrap_methods(Reader *reader) {
    Reader ahead = *reader;
    ahead.marks = NULL;
    for (int tables = 2; tables > 0; tables--) {
        for (int members = take_u2(&ahead); members > 0; members--) {
            take_bytes(&ahead, 6);
            for (int attributes = take_u2(&ahead); attributes > 0; attributes--) {
                take_u2(&ahead);
                take_bytes(&ahead, take_u4(&ahead));
            }
        }
    }
    int count = 0;
    for (int left = take_u2(&ahead); left > 0 && !count; left--) {
        bool is_wanted = chars_are(take_chars(&ahead), "BootstrapMethods");
        uint32_t length = take_u4(&ahead);
        if (is_wanted)
            count = take_u2(&ahead);
        else
            take_bytes(&ahead, length);
    }
    reader->bootstrap_offsets = zeroed(count, sizeof(jint));
    for (int i = 0; i < count; i++) {
        reader->bootstrap_offsets[i] = ahead.at;
        take_u2(&ahead);
        if (take_bytes(&ahead, 2 * (uint32_t)take_u2(&ahead))) reader->bootstrap_count++;
    }
}

static inline Digest digest_version(jint minor, jint major) {
    return mix((Digest)minor, (Digest)major);
}

// Reads up to the end of the pool, and returns the digest of the version.
static inline Digest take_head(Reader *reader) {
    if (take_u4(reader) != 0xcafebabe) note_flaw(reader, "the magic number is wrong");
    int minor = take_u2(reader), major = take_u2(reader);
    take_pool(reader, take_u2(reader));
    return digest_version(minor, major);
}

// The caller frees the outline and the reader.
static inline Outline take_class(Reader *reader) {
    Outline outline = {0};
    Digest version = take_head(reader);
    int flags = take_u2(reader);
    Chars name = class_name_at(reader, take_index(reader));
    Member *self = add_member(&outline, OF_CLASS, name, chars_of(""));
    add_entry(self, ASPECT_VERSION, version);
    add_entry(self, ASPECT_NAME, digest_class(name));
    add_flags(self, flags);
    add_entry(self, ASPECT_SUPERTYPES, take_constant(reader));
    for (int i = 0, count = take_u2(reader); i < count; i++) {
        Digest interface = take_constant(reader);
        add_entry(self, ASPECT_SUPERTYPES, mix(i, interface));
        add_entry(self, ASPECT_INTERFACES, interface);
    }
    find_bootstrap_methods(reader);
    for (int i = 0, count = take_u2(reader); i < count && !reader->flaw; i++)
        take_member(reader, &outline, OF_FIELD, i, name);
    for (int i = 0, count = take_u2(reader); i < count && !reader->flaw; i++) {
        mark(reader, MARK_METHOD, reader->at);
        take_member(reader, &outline, OF_METHOD, i, name);
    }
    mark(reader, MARK_METHOD, reader->at);
    take_attributes(reader, (Owner){.outline = &outline, .member = self});
    if (reader->at != reader->end) note_flaw(reader, "the file has bytes to spare");
    outline.flaw = reader->flaw;
    return outline;
}

// Of an element of an array of class files. The caller frees the outline.
static inline Outline outline_of_file(JNIEnv *jni, jobjectArray files, jint index) {
    jbyteArray file = element_at(jni, files, index);
    if (!file) return (Outline){.flaw = "the hook was not called"};
    Reader reader = {0};
    unsigned char *bytes = copy_bytes(jni, file, &reader.end);
    reader.bytes = bytes;
    Outline outline = take_class(&reader);
    free_reader(&reader);
    free(bytes);
    JNI(DeleteLocalRef, file);
    return outline;
}

#endif
