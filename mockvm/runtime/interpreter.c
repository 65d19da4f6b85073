// The instructions that need nothing of the VM. Where one would throw, names a constant that is not
// resolved yet, or is a call or a return that somebody watches, it is left for instructions.c and
// calls.c.
#include "runtime/interpreter.h"

#include <math.h>

#include "classfile/opcodes.h"
#include "runtime/access.h"
#include "runtime/frames.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "sched/sched.h"

#define U1 (pc[1])
#define U2 read_u2(pc + 1)
#define S4(at) ((int32_t)read_u4(at))

// The slots that a value takes, by its member of Value.
enum { WIDTH_i = 1, WIDTH_f = 1, WIDTH_ref = 1, WIDTH_j = 2, WIDTH_d = 2 };

#define NEXT(length) \
    pc += (length);  \
    continue
#define PUSH(type, value, length) \
    sp->type = (value);           \
    sp += WIDTH_##type;           \
    NEXT(length)
#define LOAD(width, slot, length) \
    *sp = frame->slots[slot];     \
    sp += (width);                \
    NEXT(length)
#define STORE(width, slot, length) \
    sp -= (width);                 \
    frame->slots[slot] = *sp;      \
    NEXT(length)
// `a` is the operand, or the left one, and `b` is the right one.
#define UNARY(in, out, expression) \
    {                              \
        sp -= WIDTH_##in;          \
        __auto_type a = sp->in;    \
        PUSH(out, expression, 1);  \
    }
#define BINARY(left, right, out, expression) \
    {                                        \
        sp -= WIDTH_##right;                 \
        __auto_type b = sp->right;           \
        UNARY(left, out, expression)         \
    }
#define ARITHMETIC(type, expression) BINARY(type, type, type, expression)
#define DIVISION(type, expression)          \
    if (sp[-WIDTH_##type].type == 0) break; \
    ARITHMETIC(type, expression)
#define BRANCH(popped, condition) \
    sp -= (popped);               \
    NEXT((condition) ? (int16_t)U2 : 3)
// With a case for each, the compiler makes one jump table of the whole switch.
#define SHORT_FORMS(name, ACTION, width)     \
    case OP_##name##_0: ACTION(width, 0, 1); \
    case OP_##name##_1: ACTION(width, 1, 1); \
    case OP_##name##_2: ACTION(width, 2, 1); \
    case OP_##name##_3: ACTION(width, 3, 1)

// A conversion that saturates, and takes NaN to 0.
static int64_t to_integer(double value, int64_t least, int64_t most) {
    if (isnan(value)) return 0;
    return value <= (double)least ? least : value >= (double)most ? most : (int64_t)value;
}

static int compare(double a, double b, int unordered) {
    return a > b ? 1 : a < b ? -1 : a == b ? 0 : unordered;
}

// Copies the top `count` slots to beneath `under` more.
static inline Value *duplicate(Value *sp, int count, int under) {
    for (int i = 1; i <= count + under; i++)
        sp[count - i] = sp[-i];
    for (int i = 0; i < count; i++)
        sp[i - count - under] = sp[i];
    return sp + count;
}

static int32_t switch_offset(const uint8_t *code, const uint8_t *pc, int32_t key) {
    const uint8_t *table = code + switch_operands(pc - code);
    if (*pc == OP_TABLESWITCH) {
        int32_t low = S4(table + 4), high = S4(table + 8);
        return key < low || key > high ? S4(table) : S4(table + 12 + 4 * (key - low));
    }
    for (int32_t i = 0, count = S4(table + 4); i < count; i++) {
        if (S4(table + 8 + 8 * i) == key) return S4(table + 12 + 8 * i);
    }
    return S4(table);
}

// `operands` are the array and the index. `family` counts from iaload or iastore.
static inline bool has_element(const Value *operands, int family) {
    const Object *array = operands[0].ref;
    if (!array) return false;
    char type = array->class->element_type;
    return (type == 'Z' ? 'B' : type) == "IJFDLBCS"[family] &&
           (uint32_t)operands[1].i < (uint32_t)array->length;
}

static inline bool is_plain_field(const Field *field, const Object *holder) {
    return !(field->access & ACC_STATIC) && is_instance(holder, field->class);
}

static inline bool is_plain_static(const Field *field) {
    return field->access & ACC_STATIC && field->class->state == CLASS_INITIALIZED;
}

static inline bool is_plain_write(const Frame *frame, const Field *field) {
    return !field->modification_watches && is_freely_written(frame->method, field);
}

// The method that a call reaches, if earlier calls have settled that.
static inline Method *known_target(uint8_t opcode, Method *named, const Value *sp) {
    if (!named || !(named->access & ACC_STATIC) == (opcode == OP_INVOKESTATIC)) return NULL;
    if (opcode == OP_INVOKESTATIC) return named->class->state == CLASS_INITIALIZED ? named : NULL;
    const Object *receiver = sp[-named->argument_slots].ref;
    if (opcode == OP_INVOKESPECIAL) return is_instance(receiver, named->class) ? named : NULL;
    bool as_last_time = receiver && receiver->class == named->last_selection.receiver;
    return as_last_time ? named->last_selection.target : NULL;
}

static inline bool is_plain_call(const Context *context, const Method *target) {
    return (target->kinds || target->intrinsic) && !(target->access & ACC_SYNCHRONIZED) &&
           context->stack_left >= frame_price(target) && !vm_events.method_entry &&
           !target->breakpoints && target->call_count + 1 != HOT_CALL_COUNT;
}

static inline bool is_plain_return(const Context *context, const Frame *frame) {
    return !frame->called_from_c && !frame->has_locked && !frame->wants_pop_event &&
           !vm_events.method_exit && !context->stop && !context->request &&
           !frame->caller->method->breakpoints;
}

#define SAVE_PLACE() (frame->pc = pc - code, frame->sp = sp)
#define GO_TO_TOP_FRAME()                                                            \
    (frame = context->top, code = frame->method->code->bytes, pc = code + frame->pc, \
     resolved = frame->method->version->resolved, sp = frame->sp)

bool run_simple_instructions(Context *context, int32_t limit) {
    Frame *frame;
    const uint8_t *code, *pc;
    void *const *resolved;
    Value *sp;
    GO_TO_TOP_FRAME();
    int32_t left = limit;
    // An instruction that is done continues the loop, and one that is not breaks out of it.
    while (--left >= 0) {
        // clang-format off
        switch (*pc) {
        case OP_NOP: NEXT(1);
        case OP_ACONST_NULL: PUSH(ref, NULL, 1);
        case OP_ICONST_M1 ... OP_ICONST_5: PUSH(i, *pc - OP_ICONST_0, 1);
        case OP_LCONST_0 ... OP_LCONST_1: PUSH(j, *pc - OP_LCONST_0, 1);
        case OP_FCONST_0 ... OP_FCONST_2: PUSH(f, *pc - OP_FCONST_0, 1);
        case OP_DCONST_0 ... OP_DCONST_1: PUSH(d, *pc - OP_DCONST_0, 1);
        case OP_BIPUSH: PUSH(i, (U1 & 0x7F) - (U1 & 0x80), 2);
        case OP_SIPUSH: PUSH(i, (int16_t)U2, 3);

        case OP_ILOAD: case OP_FLOAD: case OP_ALOAD: LOAD(1, U1, 2);
        case OP_LLOAD: case OP_DLOAD: LOAD(2, U1, 2);
        SHORT_FORMS(ILOAD, LOAD, 1); SHORT_FORMS(FLOAD, LOAD, 1); SHORT_FORMS(ALOAD, LOAD, 1);
        SHORT_FORMS(LLOAD, LOAD, 2); SHORT_FORMS(DLOAD, LOAD, 2);
        case OP_ISTORE: case OP_FSTORE: case OP_ASTORE: STORE(1, U1, 2);
        case OP_LSTORE: case OP_DSTORE: STORE(2, U1, 2);
        SHORT_FORMS(ISTORE, STORE, 1); SHORT_FORMS(FSTORE, STORE, 1); SHORT_FORMS(ASTORE, STORE, 1);
        SHORT_FORMS(LSTORE, STORE, 2); SHORT_FORMS(DSTORE, STORE, 2);
        case OP_IINC: frame->slots[U1].i += (int8_t)pc[2]; NEXT(3);
        case OP_WIDE:
            switch (U1) {
            case OP_IINC: frame->slots[read_u2(pc + 2)].i += (int16_t)read_u2(pc + 4); NEXT(6);
            case OP_ILOAD ... OP_ALOAD: LOAD(1 + (U1 - OP_ILOAD) % 2, read_u2(pc + 2), 4);
            default: STORE(1 + (U1 - OP_ISTORE) % 2, read_u2(pc + 2), 4);
            }

        case OP_IALOAD ... OP_SALOAD:
            if (!has_element(sp - 2, *pc - OP_IALOAD)) break;
            sp[-2] = array_get(sp[-2].ref, sp[-1].i);
            sp -= *pc != OP_LALOAD && *pc != OP_DALOAD;
            NEXT(1);
        case OP_IASTORE ... OP_SASTORE: {
            Value *operands = sp - 3 - (*pc == OP_LASTORE || *pc == OP_DASTORE);
            if (!has_element(operands, *pc - OP_IASTORE)) break;
            if (*pc == OP_AASTORE && operands[2].ref &&
                !is_instance(operands[2].ref, operands[0].ref->class->component)) {
                break;
            }
            array_set(operands[0].ref, operands[1].i, operands[2]);
            sp = operands;
            NEXT(1);
        }
        case OP_ARRAYLENGTH:
            if (!sp[-1].ref || !sp[-1].ref->class->component) break;
            UNARY(ref, i, a->length)

        case OP_POP: sp--; NEXT(1);
        case OP_POP2: sp -= 2; NEXT(1);
        case OP_DUP: *sp = sp[-1]; sp++; NEXT(1);
        case OP_DUP_X1 ... OP_DUP_X2: sp = duplicate(sp, 1, *pc - OP_DUP); NEXT(1);
        case OP_DUP2 ... OP_DUP2_X2: sp = duplicate(sp, 2, *pc - OP_DUP2); NEXT(1);
        case OP_SWAP: {
            Value top = sp[-1];
            sp[-1] = sp[-2];
            sp[-2] = top;
            NEXT(1);
        }

        // Integers wrap because the build says -fwrapv; only division by -1 would still trap.
        case OP_IADD: ARITHMETIC(i, a + b)
        case OP_LADD: ARITHMETIC(j, a + b)
        case OP_FADD: ARITHMETIC(f, a + b)
        case OP_DADD: ARITHMETIC(d, a + b)
        case OP_ISUB: ARITHMETIC(i, a - b)
        case OP_LSUB: ARITHMETIC(j, a - b)
        case OP_FSUB: ARITHMETIC(f, a - b)
        case OP_DSUB: ARITHMETIC(d, a - b)
        case OP_IMUL: ARITHMETIC(i, a * b)
        case OP_LMUL: ARITHMETIC(j, a * b)
        case OP_FMUL: ARITHMETIC(f, a * b)
        case OP_DMUL: ARITHMETIC(d, a * b)
        case OP_IDIV: DIVISION(i, b == -1 ? -a : a / b)
        case OP_LDIV: DIVISION(j, b == -1 ? -a : a / b)
        case OP_FDIV: ARITHMETIC(f, a / b)
        case OP_DDIV: ARITHMETIC(d, a / b)
        case OP_IREM: DIVISION(i, b == -1 ? 0 : a % b)
        case OP_LREM: DIVISION(j, b == -1 ? 0 : a % b)
        case OP_FREM: ARITHMETIC(f, fmodf(a, b))
        case OP_DREM: ARITHMETIC(d, fmod(a, b))
        case OP_INEG: UNARY(i, i, -a)
        case OP_LNEG: UNARY(j, j, -a)
        case OP_FNEG: UNARY(f, f, -a)
        case OP_DNEG: UNARY(d, d, -a)
        case OP_ISHL: ARITHMETIC(i, (uint32_t)a << (b & 31))
        case OP_LSHL: BINARY(j, i, j, (uint64_t)a << (b & 63))
        case OP_ISHR: ARITHMETIC(i, a >> (b & 31))
        case OP_LSHR: BINARY(j, i, j, a >> (b & 63))
        case OP_IUSHR: ARITHMETIC(i, (uint32_t)a >> (b & 31))
        case OP_LUSHR: BINARY(j, i, j, (uint64_t)a >> (b & 63))
        case OP_IAND: ARITHMETIC(i, a & b)
        case OP_LAND: ARITHMETIC(j, a & b)
        case OP_IOR: ARITHMETIC(i, a | b)
        case OP_LOR: ARITHMETIC(j, a | b)
        case OP_IXOR: ARITHMETIC(i, a ^ b)
        case OP_LXOR: ARITHMETIC(j, a ^ b)

        case OP_I2L: UNARY(i, j, a)
        case OP_I2F: UNARY(i, f, a)
        case OP_I2D: UNARY(i, d, a)
        case OP_L2I: UNARY(j, i, a)
        case OP_L2F: UNARY(j, f, a)
        case OP_L2D: UNARY(j, d, a)
        case OP_F2I: UNARY(f, i, to_integer(a, INT32_MIN, INT32_MAX))
        case OP_F2L: UNARY(f, j, to_integer(a, INT64_MIN, INT64_MAX))
        case OP_F2D: UNARY(f, d, a)
        case OP_D2I: UNARY(d, i, to_integer(a, INT32_MIN, INT32_MAX))
        case OP_D2L: UNARY(d, j, to_integer(a, INT64_MIN, INT64_MAX))
        case OP_D2F: UNARY(d, f, a)
        case OP_I2B: UNARY(i, i, (a & 0x7F) - (a & 0x80))
        case OP_I2C: UNARY(i, i, (uint16_t)a)
        case OP_I2S: UNARY(i, i, (int16_t)a)

        case OP_LCMP: BINARY(j, j, i, (a > b) - (a < b))
        case OP_FCMPL: BINARY(f, f, i, compare(a, b, -1))
        case OP_FCMPG: BINARY(f, f, i, compare(a, b, 1))
        case OP_DCMPL: BINARY(d, d, i, compare(a, b, -1))
        case OP_DCMPG: BINARY(d, d, i, compare(a, b, 1))
        case OP_IFEQ: BRANCH(1, sp->i == 0);
        case OP_IFNE: BRANCH(1, sp->i != 0);
        case OP_IFLT: BRANCH(1, sp->i < 0);
        case OP_IFGE: BRANCH(1, sp->i >= 0);
        case OP_IFGT: BRANCH(1, sp->i > 0);
        case OP_IFLE: BRANCH(1, sp->i <= 0);
        case OP_IF_ICMPEQ: BRANCH(2, sp[0].i == sp[1].i);
        case OP_IF_ICMPNE: BRANCH(2, sp[0].i != sp[1].i);
        case OP_IF_ICMPLT: BRANCH(2, sp[0].i < sp[1].i);
        case OP_IF_ICMPGE: BRANCH(2, sp[0].i >= sp[1].i);
        case OP_IF_ICMPGT: BRANCH(2, sp[0].i > sp[1].i);
        case OP_IF_ICMPLE: BRANCH(2, sp[0].i <= sp[1].i);
        case OP_IF_ACMPEQ: BRANCH(2, sp[0].ref == sp[1].ref);
        case OP_IF_ACMPNE: BRANCH(2, sp[0].ref != sp[1].ref);
        case OP_IFNULL: BRANCH(1, !sp->ref);
        case OP_IFNONNULL: BRANCH(1, sp->ref);
        case OP_GOTO: NEXT((int16_t)U2);
        case OP_GOTO_W: NEXT(S4(pc + 1));
        case OP_TABLESWITCH:
        case OP_LOOKUPSWITCH: sp--; NEXT(switch_offset(code, pc, sp->i));

        case OP_GETSTATIC: {
            const Field *field = resolved[U2];
            if (!field || field->access_watches || !is_plain_static(field)) break;
            *sp = field->class->statics[field->slot];
            sp += kind_width(field->kind);
            NEXT(3);
        }
        case OP_PUTSTATIC: {
            const Field *field = resolved[U2];
            if (!field || !is_plain_write(frame, field) || !is_plain_static(field)) break;
            sp -= kind_width(field->kind);
            field->class->statics[field->slot] = value_narrow(*sp, field->type);
            NEXT(3);
        }
        case OP_GETFIELD: {
            const Field *field = resolved[U2];
            if (!field || field->access_watches || !is_plain_field(field, sp[-1].ref)) break;
            sp[-1] = sp[-1].ref->fields[field->slot];
            sp += kind_width(field->kind) - 1;
            NEXT(3);
        }
        case OP_PUTFIELD: {
            const Field *field = resolved[U2];
            if (!field || !is_plain_write(frame, field)) break;
            Value *operands = sp - 1 - kind_width(field->kind);
            if (!is_plain_field(field, operands[0].ref)) break;
            operands[0].ref->fields[field->slot] = value_narrow(operands[1], field->type);
            sp = operands;
            NEXT(3);
        }
        case OP_INSTANCEOF:
            if (!resolved[U2]) break;
            sp[-1] = INT_VALUE(is_instance(sp[-1].ref, resolved[U2]));
            NEXT(3);
        case OP_CHECKCAST:
            if (sp[-1].ref && !(resolved[U2] && is_instance(sp[-1].ref, resolved[U2]))) break;
            NEXT(3);

        case OP_INVOKEVIRTUAL ... OP_INVOKEINTERFACE: {
            Method *target = known_target(*pc, resolved[U2], sp);
            if (!target || !is_plain_call(context, target)) break;
            SAVE_PLACE();
            frame_open(context, target, sp - target->argument_slots)->stage = FRAME_RUNNING;
            target->call_count++;
            if (!target->code) {
                sched_steps_left -= limit - left;
                return true;
            }
            GO_TO_TOP_FRAME();
            continue;
        }
        case OP_IRETURN ... OP_RETURN: {
            if (!is_plain_return(context, frame)) break;
            const Method *method = frame->method;
            Value result = *pc == OP_RETURN ? VOID_VALUE : sp[-kind_width(method->result_kind)];
            frame_close(context, frame);
            frame_finish_call(context->top, method, value_narrow(result, method->result_type));
            GO_TO_TOP_FRAME();
            continue;
        }
        default: break;
        }
        // clang-format on
        break;
    }
    SAVE_PLACE();
    sched_steps_left -= left < 0 ? limit : limit - left;
    return left < 0;
}
