// Outlines a method's instructions and the tables that point into them (JVMS 4.7.3, 4.7.4 and 6.5).
#ifndef CLASSES_READ_CODE_H
#define CLASSES_READ_CODE_H

#include "classes/reader.h"

enum {
    OP_LDC = 0x12,
    OP_LDC_W,
    OP_LDC2_W,
    OP_IINC = 0x84,
    OP_IFEQ = 0x99,
    OP_GOTO = 0xa7,
    OP_JSR,
    OP_TABLESWITCH = 0xaa,
    OP_LOOKUPSWITCH,
    OP_WIDE = 0xc4,
    OP_GOTO_W = 0xc8,
    OP_JSR_W,
    MAX_CODE_LENGTH = 0xffff,
};

// The operands of each opcode: '.' none, a digit that many plain bytes, 'n' the narrow index of
// ldc, 'c' an index, 'd' and 'e' an index and one or two more bytes, 'j' and 'J' a jump of two or
// four bytes, 's' a switch, 'w' those of wide.
static const char OPERANDS[] = "................"
                               "12ncc11111......"
                               "................"
                               "......11111....."
                               "................"
                               "................"
                               "................"
                               "................"
                               "....2..........."
                               ".........jjjjjjj"
                               "jjjjjjjjj1ss...."
                               "..ccccccceec1c.."
                               "cc..wdjjJJ";

// Numbers the instructions of a method, so that a place in it is the same whatever their widths.
typedef struct {
    jint length;
    int *numbers; // by offset: from 1, and 0 inside an instruction. The end has one too.
} Places;

static inline Digest place(const Places *places, jlong offset) {
    return offset >= 0 && offset <= places->length ? (Digest)places->numbers[offset] : 0;
}

static inline Digest digest_line(const Places *places, jlong start, jint line) {
    return mix(place(places, start), (Digest)line);
}

// An entry of the LocalVariableTable or the LocalVariableTypeTable.
static inline Digest digest_variable(const Places *places, jlong start, jint length, Chars name,
                                     Chars type, jint slot) {
    Digest range = mix(place(places, start), place(places, start + length));
    return mix(mix(mix(range, digest_chars(name)), digest_chars(type)), (Digest)slot);
}

static inline Digest take_jump(Reader *reader, const Places *places, jint from) {
    return place(places, (jlong)from + (int32_t)take_u4(reader));
}

// `start` is the offset of the code in the reader's bytes, and `pc` that of the switch in the code.
static inline Digest take_switch(Reader *reader, const Places *places, jint start, jint pc) {
    bool is_table = reader->bytes[start + pc] == OP_TABLESWITCH;
    take_bytes(reader, (uint32_t)(3 - pc % 4));
    Digest digest = take_jump(reader, places, pc);
    jlong low = is_table ? (int32_t)take_u4(reader) : 1;
    jlong high = (int32_t)take_u4(reader);
    for (jlong key = low; key <= high && !reader->flaw; key++) {
        digest = mix(digest, is_table ? (Digest)key : take_u4(reader));
        digest = mix(digest, take_jump(reader, places, pc));
    }
    return digest;
}

// Sets `index` if the instruction names a constant. The wide forms of ldc, goto and jsr count as
// the narrow ones.
static inline Digest take_instruction(Reader *reader, const Places *places, jint start,
                                      int *index) {
    jint pc = reader->at - start;
    int opcode = take_u1(reader);
    if (opcode > OP_JSR_W) note_flaw(reader, "an opcode is unknown");
    if (reader->flaw) return 0;
    char form = OPERANDS[opcode];
    switch (form) {
    case '.': return (Digest)opcode;
    case 'n':
        mark(reader, MARK_NARROW_INDEX, reader->at);
        *index = take_u1(reader);
        return mix(OP_LDC_W, digest_bytes("", 0));
    case 'c':
    case 'd':
    case 'e': *index = take_index(reader); return mix(opcode, take_raw(reader, form - 'c'));
    case 'j': return mix(opcode, place(places, pc + (int16_t)take_u2(reader)));
    case 'J': return mix(opcode - OP_GOTO_W + OP_GOTO, take_jump(reader, places, pc));
    case 's': return mix(opcode, take_switch(reader, places, start, pc));
    case 'w':
        opcode = take_u1(reader);
        return mix(opcode, take_raw(reader, opcode == OP_IINC ? 4 : 2));
    default: return mix(opcode, take_raw(reader, form - '0'));
    }
}

// Adds an entry for each instruction. The caller frees the numbers.
static inline Places take_instructions(Reader *reader, Member *method, uint32_t length) {
    if (length > MAX_CODE_LENGTH) note_flaw(reader, "a method is too long");
    jint start = reader->at, outer_end = reader->end;
    Places places = {take_bytes(reader, length) ? (jint)length : 0, NULL};
    places.numbers = zeroed(places.length, sizeof(int));
    reader->end = start + places.length;

    // A jump may lead forwards, so the instructions are numbered first.
    int count = 0, index = 0, mark_count = reader->mark_count;
    for (reader->at = start; reader->at < reader->end && !reader->flaw;) {
        places.numbers[reader->at - start] = ++count;
        take_instruction(reader, &places, start, &index);
    }
    places.numbers[places.length] = count + 1;
    reader->mark_count = mark_count;

    for (reader->at = start; reader->at < reader->end && !reader->flaw;) {
        Digest number = place(&places, reader->at - start);
        index = -1;
        Digest digest = mix(number, take_instruction(reader, &places, start, &index));
        if (index >= 0) digest = mix(digest, digest_constant(reader, index, 0));
        add_entry(method, ASPECT_Code, digest);
        Digest bootstrap = index >= 0 ? digest_bootstrap(reader, index, 0) : 0;
        if (bootstrap) add_entry(method, ASPECT_BootstrapMethods, mix(number, bootstrap));
    }
    reader->end = outer_end;
    return places;
}

static inline void take_handlers(Reader *reader, const Places *places, Member *method) {
    for (int i = 0, count = take_u2(reader); i < count; i++) {
        Digest digest = (Digest)i;
        for (int offsets = 3; offsets > 0; offsets--)
            digest = mix(digest, place(places, take_u2(reader)));
        add_entry(method, ASPECT_HANDLERS, mix(digest, take_constant(reader)));
    }
}

static inline void take_lines_of(Reader *reader, const Places *places, Member *method) {
    for (int left = take_u2(reader); left > 0; left--) {
        int start = take_u2(reader);
        add_entry(method, ASPECT_LineNumberTable, digest_line(places, start, take_u2(reader)));
    }
}

static inline void take_variables(Reader *reader, const Places *places, Member *method,
                                  Aspect table) {
    for (int left = take_u2(reader); left > 0; left--) {
        int start = take_u2(reader), length = take_u2(reader);
        Chars name = take_chars(reader), type = take_chars(reader);
        int slot = take_u2(reader);
        add_entry(method, table, digest_variable(places, start, length, name, type, slot));
    }
}

// The types of a stack map (JVMS 4.7.4).
enum {
    ITEM_INTEGER = 1,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_UNINITIALIZED_THIS = 6,
    ITEM_OBJECT,
    ITEM_UNINITIALIZED,
};

// The first number of each kind of frame.
enum {
    FRAME_ONE_ON_STACK = 64,
    FRAME_RESERVED = 128,
    FRAME_ONE_ON_STACK_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251,
    FRAME_FULL = 255,
};

// The types of a frame's locals. A long or a double is one of them, though it takes two slots.
typedef struct {
    int count, slots;
    Digest *types;
} Locals;

static inline void add_local(Locals *locals, Digest type) {
    Digest *grown = realloc(locals->types, ((size_t)locals->count + 1) * sizeof(Digest));
    if (!grown) abort();
    locals->types = grown;
    locals->types[locals->count++] = type;
}

static inline void add_parameters(Locals *locals, Chars descriptor) {
    const char *end = descriptor.start + descriptor.length;
    for (const char *at = descriptor.start + 1; at < end && *at != ')'; at++) {
        const char *first = at;
        while (at < end - 1 && *at == '[')
            at++;
        for (bool is_named = *at == 'L'; is_named && at < end - 1 && *at != ';';)
            at++;
        int length = (int)(at - first) + 1;
        switch (*first) {
        case 'L': add_local(locals, digest_class((Chars){first + 1, abs(length - 2)})); break;
        case '[': add_local(locals, digest_class((Chars){first, length})); break;
        case 'F': add_local(locals, ITEM_FLOAT); break;
        case 'D': add_local(locals, ITEM_DOUBLE); break;
        case 'J': add_local(locals, ITEM_LONG); break;
        default: add_local(locals, ITEM_INTEGER);
        }
        locals->slots += *first == 'D' || *first == 'J' ? 2 : 1;
    }
}

static inline Digest take_type(Reader *reader, const Places *places) {
    int item = take_u1(reader);
    if (item == ITEM_OBJECT) return take_constant(reader);
    if (item > ITEM_UNINITIALIZED) note_flaw(reader, "a stack map has an unknown type");
    return item == ITEM_UNINITIALIZED ? mix(item, place(places, take_u2(reader))) : (Digest)item;
}

// Brings the locals up to date with a frame, and returns the digest of its stack.
static inline Digest take_frame(Reader *reader, const Places *places, int kind, Locals *locals) {
    int added = kind - FRAME_SAME_EXTENDED;
    if (kind == FRAME_FULL) {
        locals->count = 0;
        added = take_u2(reader);
    } else if (kind > FRAME_ONE_ON_STACK_EXTENDED && added < 0) {
        locals->count = locals->count + added > 0 ? locals->count + added : 0;
    }
    while (added-- > 0)
        add_local(locals, take_type(reader, places));
    int depth = kind >= FRAME_ONE_ON_STACK && kind <= FRAME_ONE_ON_STACK_EXTENDED;
    if (kind == FRAME_FULL) depth = take_u2(reader);
    Digest stack = (Digest)depth;
    while (depth-- > 0)
        stack = mix(stack, take_type(reader, places));
    return stack;
}

// Each frame counts by all of its types, however briefly the file tells it from the one before.
// `locals` are those at the start of the method.
static inline void take_stack_map(Reader *reader, const Places *places, Member *method,
                                  Locals *locals) {
    jlong pc = -1;
    for (int left = take_u2(reader); left > 0 && !reader->flaw; left--) {
        int kind = take_u1(reader);
        if (kind >= FRAME_RESERVED && kind < FRAME_ONE_ON_STACK_EXTENDED)
            note_flaw(reader, "a stack map has an unknown kind of frame");
        pc += 1 + (kind < FRAME_RESERVED ? kind % FRAME_ONE_ON_STACK : take_u2(reader));
        Digest digest = mix(place(places, pc), take_frame(reader, places, kind, locals));
        for (int i = 0; i < locals->count; i++)
            digest = mix(digest, locals->types[i]);
        add_entry(method, ASPECT_StackMapTable, digest);
    }
}

#endif
