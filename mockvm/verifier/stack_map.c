// Reads a StackMapTable (JVMS 4.7.4). Each of its frames is written as a change to the one before.
#include "verifier/internal.h"

// The first byte of a frame says its form. Each name is the first value of a range.
enum {
    SAME = 0,
    ONE_OPERAND = 64,
    RESERVED = 128,
    ONE_OPERAND_FAR = 247,
    FEWER_LOCALS = 248,
    SAME_FAR = 251,
    MORE_LOCALS = 252,
    FULL = 255,
};

typedef struct {
    Verifier *verifier;
    const uint8_t *at, *end;
    State *frame;   // the one that is being read
    bool lacks_new; // it has an uninitialized object from an offset where no `new` is
} Table;

// HotSpot does not fall back on inference for a table that it cannot even read.
static _Noreturn void refuse_table(Verifier *verifier, const char *reason) {
    verifier->may_fall_back = false;
    refuse_form(verifier, reason);
}

static const uint8_t *take(Table *table, int length) {
    if (table->end - table->at < length)
        refuse_table(table->verifier, "the StackMapTable is truncated");
    table->at += length;
    return table->at - length;
}

static Type take_type(Table *table) {
    Verifier *verifier = table->verifier;
    const ClassFile *file = verifier->file;
    Type type = {.tag = *take(table, 1)};
    if (type.tag == TYPE_OBJECT) {
        uint16_t index = read_u2(take(table, 2));
        if (index >= file->constant_count || file->constants[index].tag != CONSTANT_CLASS)
            refuse_table(verifier, "the StackMapTable names a constant that is no class");
        type.name = file->constants[index].text;
    } else if (type.tag == TYPE_UNINITIALIZED) {
        type.made_at = read_u2(take(table, 2));
        table->lacks_new |= !starts_instruction(verifier, type.made_at) ||
                            verifier->code->bytes[type.made_at] != OP_NEW;
    } else if (type.tag > TYPE_UNINITIALIZED) {
        refuse_table(verifier, "the StackMapTable has an unknown type");
    }
    return type;
}

// Replaces the list by a longer one, since the frame before may share it.
static void add_types(Table *table, uint32_t added, Type **types, uint32_t *count, uint32_t limit) {
    Type *longer = take_memory(table->verifier, *count + 2 * added, sizeof(Type));
    if (*count) memcpy(longer, *types, *count * sizeof(Type));
    *types = longer;
    while (added-- > 0) {
        Type type = longer[(*count)++] = take_type(table);
        if (is_wide(type)) longer[(*count)++].tag = TYPE_SECOND_HALF;
    }
    if (*count > limit)
        refuse_form(table->verifier, "a stack map frame is larger than max_locals or max_stack");
}

static void add_locals(Table *table, uint32_t added) {
    State *frame = table->frame;
    add_types(table, added, &frame->locals, &frame->local_count, table->verifier->code->max_locals);
}

static void add_operands(Table *table, uint32_t added) {
    State *frame = table->frame;
    add_types(table, added, &frame->stack, &frame->depth, table->verifier->code->max_stack);
}

static void remove_locals(Table *table, uint32_t removed) {
    State *frame = table->frame;
    while (removed-- > 0) {
        if (frame->local_count == 0)
            refuse_form(table->verifier, "a stack map frame removes more locals than there are");
        frame->local_count -= 1 + (frame->locals[frame->local_count - 1].tag == TYPE_SECOND_HALF);
    }
}

static void look_for_uninitialized_this(Verifier *verifier, State *frame) {
    spend_work(verifier, frame->local_count);
    frame->this_is_uninitialized = false;
    for (uint32_t i = 0; i < frame->local_count; i++)
        frame->this_is_uninitialized |= frame->locals[i].tag == TYPE_UNINITIALIZED_THIS;
}

// Changes a copy of the frame before, and gives the number of bytes of code that it skips.
static uint32_t take_frame(Table *table) {
    uint8_t form = *take(table, 1);
    if (form >= RESERVED && form < ONE_OPERAND_FAR)
        refuse_table(table->verifier, "a stack map frame has an unknown form");
    uint32_t skipped = form < RESERVED ? form % ONE_OPERAND : read_u2(take(table, 2));
    table->frame->depth = 0;
    if (form == FULL) {
        *table->frame = (State){0};
        add_locals(table, read_u2(take(table, 2)));
        add_operands(table, read_u2(take(table, 2)));
    } else if (form >= MORE_LOCALS) {
        add_locals(table, form - SAME_FAR);
    } else if (form >= FEWER_LOCALS && form < SAME_FAR) {
        remove_locals(table, SAME_FAR - form);
    } else if (form >= ONE_OPERAND && form <= ONE_OPERAND_FAR) {
        add_operands(table, 1);
    }
    return skipped;
}

void read_stack_map_table(Verifier *verifier) {
    const Code *code = verifier->code;
    if (code->stack_map_length == 0) return;
    Table table = {verifier, code->stack_map, code->stack_map + code->stack_map_length, NULL,
                   false};
    // The frames may share this list of locals, so it must not be the one that instructions change.
    State before = verifier->state;
    before.locals = take_memory(verifier, before.local_count, sizeof(Type));
    memcpy(before.locals, verifier->state.locals, before.local_count * sizeof(Type));
    verifier->pc = 0;
    uint32_t count = read_u2(take(&table, 2));
    for (uint32_t i = 0; i < count; i++) {
        table.frame = take_memory(verifier, 1, sizeof(State));
        *table.frame = before;
        verifier->pc += take_frame(&table) + (i > 0);
        if (table.lacks_new)
            refuse_form(verifier, "the StackMapTable has an object that no `new` makes");
        look_for_uninitialized_this(verifier, table.frame);
        if (!starts_instruction(verifier, verifier->pc))
            refuse_code(verifier, "a stack map frame is not at an instruction");
        verifier->joins[verifier->pc] = table.frame;
        before = *table.frame;
    }
    if (count > 0 && table.at != table.end) refuse_table(verifier, "the StackMapTable is too long");
}
