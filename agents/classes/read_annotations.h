// Outlines the attributes that hold annotations (JVMS 4.7.16 to 4.7.22).
#ifndef CLASSES_READ_ANNOTATIONS_H
#define CLASSES_READ_ANNOTATIONS_H

#include "classes/read_code.h"

enum { MAX_ANNOTATION_DEPTH = 32 };

static inline Digest take_annotation(Reader *reader, int depth);

static inline Digest take_element_value(Reader *reader, int depth) {
    if (depth > MAX_ANNOTATION_DEPTH) note_flaw(reader, "an annotation is nested too deeply");
    int tag = take_u1(reader);
    Digest digest = (Digest)tag;
    if (tag == '@') return mix(digest, take_annotation(reader, depth + 1));
    if (tag == 'e') return mix(digest, take_items(reader, "cc"));
    if (tag != '[') return mix(digest, take_constant(reader));
    for (int left = take_u2(reader); left > 0 && !reader->flaw; left--)
        digest = mix(digest, take_element_value(reader, depth + 1));
    return digest;
}

// The elements have names, so their order is of no account.
static inline Digest take_annotation(Reader *reader, int depth) {
    Digest type = take_constant(reader), elements = 0;
    for (int left = take_u2(reader); left > 0 && !reader->flaw; left--) {
        Digest name = take_constant(reader);
        elements += mix(name, take_element_value(reader, depth));
    }
    return mix(type, elements);
}

// `subject` tells the annotations of one parameter from those of another.
static inline void take_annotations(Reader *reader, Member *member, Aspect aspect, Digest subject) {
    for (int left = take_u2(reader); left > 0; left--)
        add_entry(member, aspect, mix(subject, take_annotation(reader, 0)));
}

static inline void take_parameter_annotations(Reader *reader, Member *method, Aspect aspect) {
    for (int i = 0, count = take_u1(reader); i < count; i++)
        take_annotations(reader, method, aspect, mix(count, i));
}

static inline Digest take_variable_ranges(Reader *reader, const Places *places) {
    Digest ranges = 0;
    for (int left = take_u2(reader); left > 0; left--) {
        int start = take_u2(reader), length = take_u2(reader);
        ranges += mix(mix(place(places, start), place(places, start + length)), take_u2(reader));
    }
    return ranges;
}

// The target_info of a type annotation (JVMS 4.7.20.1). Those from 0x40 on are in code.
static inline Digest take_target(Reader *reader, const Places *places, int target) {
    if (target == 0x00 || target == 0x01 || target == 0x16) return take_raw(reader, 1);
    if (target >= 0x13 && target <= 0x15) return 0;
    if (target >= 0x10 && target <= 0x17) return take_raw(reader, 2);
    if (target < 0x40 || target > 0x4b || !places) {
        note_flaw(reader, "a type annotation has a wrong target");
        return 0;
    }
    if (target <= 0x41) return take_variable_ranges(reader, places);
    if (target == 0x42) return take_raw(reader, 2);
    Digest instruction = place(places, take_u2(reader));
    return mix(instruction, take_raw(reader, target >= 0x47));
}

// `places` is NULL outside a Code attribute.
static inline void take_type_annotations(Reader *reader, const Places *places, Member *member,
                                         Aspect aspect) {
    for (int left = take_u2(reader); left > 0; left--) {
        int target = take_u1(reader);
        Digest digest = mix(target, take_target(reader, places, target));
        digest = mix(digest, take_raw(reader, 2 * (uint32_t)take_u1(reader)));
        add_entry(member, aspect, mix(digest, take_annotation(reader, 0)));
    }
}

#endif
