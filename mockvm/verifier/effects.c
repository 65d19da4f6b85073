// What each instruction needs of the types in the frame, and what it leaves (JVMS 4.10.1.9).
#include "verifier/internal.h"

static const Type INT = {.tag = TYPE_INT}, SECOND_HALF = {.tag = TYPE_SECOND_HALF};

// The operand stack

static void need_room(Verifier *verifier, uint32_t slots) {
    if (verifier->state.depth + slots > verifier->code->max_stack)
        refuse_code(verifier, "the operand stack outgrows max_stack");
}

static void push(Verifier *verifier, Type type) {
    State *state = &verifier->state;
    need_room(verifier, 1 + is_wide(type));
    state->stack[state->depth++] = type;
    if (is_wide(type)) state->stack[state->depth++] = SECOND_HALF;
}

// Takes one value, of one slot or two.
static Type pop_any(Verifier *verifier) {
    State *state = &verifier->state;
    if (state->depth == 0) refuse_code(verifier, "the operand stack is empty");
    Type type = state->stack[--state->depth];
    if (type.tag == TYPE_SECOND_HALF) type = state->stack[--state->depth];
    if (type.tag == TYPE_TOP) refuse_code(verifier, "the stack map has made an operand unusable");
    return type;
}

static _Noreturn void refuse_operand(Verifier *verifier, Type found, const char *wanted) {
    refuse_code(verifier, "the stack has %s where %s is needed", type_text(found), wanted);
}

static void expect(Verifier *verifier, Type found, Type wanted) {
    if (!fits(verifier, found, wanted)) refuse_operand(verifier, found, type_text(wanted));
}

static Type pop(Verifier *verifier, Type wanted) {
    Type found = pop_any(verifier);
    expect(verifier, found, wanted);
    return found;
}

// The object may be uninitialized.
static Type pop_reference(Verifier *verifier) {
    Type found = pop_any(verifier);
    if (!is_initialized_reference(found) && !is_uninitialized(found))
        refuse_operand(verifier, found, "a reference");
    return found;
}

// Checks that the top slots hold whole values, and gives the first of them.
static Type *drop_slots(Verifier *verifier, uint32_t slots) {
    State *state = &verifier->state;
    uint32_t before = state->depth;
    while (before - state->depth < slots)
        pop_any(verifier);
    if (before - state->depth > slots) refuse_code(verifier, "a long or a double is split");
    return state->stack + state->depth;
}

// Copies the top `slots` to below the `skipped` ones under them.
static void duplicate(Verifier *verifier, uint32_t slots, uint32_t skipped) {
    const Type *top = drop_slots(verifier, slots);
    Type *bottom = drop_slots(verifier, skipped);
    need_room(verifier, 2 * slots + skipped);
    memmove(bottom + slots, bottom, (slots + skipped) * sizeof(Type));
    memcpy(bottom, top + slots, slots * sizeof(Type));
    verifier->state.depth += 2 * slots + skipped;
}

static void swap(Verifier *verifier) {
    Type upper = *drop_slots(verifier, 1), lower = *drop_slots(verifier, 1);
    push(verifier, upper);
    push(verifier, lower);
}

// For the instructions whose entry in opcodes.def says all. The older rules let fewer of them take
// an uninitialized object.
static void apply_listed_effect(Verifier *verifier, Opcode opcode) {
    const char *effect = opcode_effect(opcode), *arrow = strchr(effect, '>');
    for (const char *popped = arrow; popped-- > effect;) {
        if (*popped != 'A') {
            pop(verifier, type_of_descriptor(popped));
        } else if (verifier->infers && opcode != OP_IFNULL && opcode != OP_IFNONNULL) {
            pop(verifier, verifier->object);
        } else {
            pop_reference(verifier);
        }
    }
    if (arrow[1]) push(verifier, type_of_descriptor(arrow + 1));
}

// Locals

// Gives the slot that follows.
static uint32_t set_local(Verifier *verifier, uint32_t slot, Type type) {
    State *state = &verifier->state;
    uint32_t end = slot + 1 + is_wide(type);
    if (end > verifier->code->max_locals)
        refuse_code(verifier, "local %u is past max_locals", slot);
    // To overwrite half of a long or a double spoils the other half.
    if (state->locals[slot].tag == TYPE_SECOND_HALF) state->locals[slot - 1].tag = TYPE_TOP;
    if (is_wide(state->locals[end - 1])) state->locals[end].tag = TYPE_TOP;
    state->locals[end - 1] = SECOND_HALF;
    state->locals[slot] = type;
    if (state->local_count < end) state->local_count = end;
    return end;
}

void enter_with_parameters(Verifier *verifier) {
    const MethodInfo *method = verifier->method;
    uint32_t slot = 0;
    if (!(method->access & ACC_STATIC)) {
        bool constructs = method->name[0] == '<' && verifier->file->super_name;
        verifier->state.this_is_uninitialized = constructs;
        slot = set_local(verifier, 0,
                         constructs ? (Type){.tag = TYPE_UNINITIALIZED_THIS}
                                    : object_type(verifier->file->name));
    }
    FOR_EACH_PARAMETER(type, method->descriptor) {
        slot = set_local(verifier, slot, type_of_descriptor(type));
    }
}

static void use_local(Verifier *verifier, LocalUse use, bool increments) {
    bool is_reference = use.kind == KIND_REFERENCE;
    Type number = is_reference ? INT : type_of_descriptor(&"IJFD"[use.kind - KIND_INT]);
    if (use.stores) {
        set_local(verifier, use.slot,
                  is_reference ? pop_reference(verifier) : pop(verifier, number));
        return;
    }
    const State *state = &verifier->state;
    Type found = use.slot < state->local_count ? state->locals[use.slot] : (Type){.tag = TYPE_TOP};
    if (is_reference ? !is_initialized_reference(found) && !is_uninitialized(found)
                     : !same_type(found, number)) {
        refuse_code(verifier, "local %u has %s where %s is needed", use.slot, type_text(found),
                    is_reference ? "a reference" : type_text(number));
    }
    if (!increments) push(verifier, found);
}

// Arrays

// `elements` lists the characters with which the component's descriptor may begin.
static Type pop_array(Verifier *verifier, const char *elements) {
    Type array = pop_any(verifier);
    if (array.tag != TYPE_NULL && !(is_array(array) && strchr(elements, array.name[1])))
        refuse_operand(verifier, array, "another array");
    return array;
}

// `family` counts from iaload or from iastore.
static void access_element(Verifier *verifier, int family, bool stores) {
    static const char *const families[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};
    const char *elements = families[family];
    bool of_references = *elements == 'L';
    Type element = of_references ? verifier->object : type_of_descriptor(elements);
    if (stores) pop(verifier, element);
    pop(verifier, INT);
    Type array = pop_array(verifier, elements);
    if (of_references) element = is_array(array) ? type_of_descriptor(array.name + 1) : array;
    if (!stores) push(verifier, element);
}

static void create_array(Verifier *verifier, Type array, int lengths) {
    while (lengths-- > 0)
        pop(verifier, INT);
    push(verifier, array);
}

// Fields and calls

static const Constant *constant_operand(const Verifier *verifier, const uint8_t *at) {
    return &verifier->file->constants[*at == OP_LDC ? at[1] : read_u2(at + 1)];
}

static Type class_operand(const Verifier *verifier, const uint8_t *at) {
    return object_type(constant_operand(verifier, at)->text);
}

static Type owner_of(const Verifier *verifier, const Constant *member) {
    return object_type(verifier->file->constants[member->first].text);
}

static Type loaded_type(const Constant *constant) {
    switch (constant->tag) {
    case CONSTANT_CLASS: return object_type(symbol("java/lang/Class"));
    case CONSTANT_STRING: return object_type(symbol("java/lang/String"));
    case CONSTANT_METHOD_HANDLE: return object_type(symbol("java/lang/invoke/MethodHandle"));
    case CONSTANT_METHOD_TYPE: return object_type(symbol("java/lang/invoke/MethodType"));
    case CONSTANT_DYNAMIC: return type_of_descriptor(constant->descriptor);
    default: return type_of_descriptor(&(char){constant_type(constant)});
    }
}

static bool declares_field(const ClassFile *file, const Constant *field) {
    for (const FieldInfo *info = file->fields; info < file->fields + file->field_count; info++) {
        if (info->name == field->name && info->descriptor == field->descriptor) return true;
    }
    return false;
}

static void access_instance_field(Verifier *verifier, const Constant *field, bool stores) {
    Type type = type_of_descriptor(field->descriptor), owner = owner_of(verifier, field);
    if (is_array(owner)) refuse_code(verifier, "the array type %s has no fields", owner.name);
    if (stores) pop(verifier, type);
    Type holder = pop_any(verifier);
    // A constructor may set its own class's fields before it calls that of the superclass.
    if (stores && holder.tag == TYPE_UNINITIALIZED_THIS && owner.name == verifier->file->name &&
        declares_field(verifier->file, field)) {
        holder = owner;
    }
    expect(verifier, holder, owner);
    check_protected_use(verifier, field, holder);
    if (!stores) push(verifier, type);
}

static void pop_arguments(Verifier *verifier, Symbol descriptor) {
    const char *parameters[MAX_ARGUMENT_SLOTS];
    int count = 0;
    FOR_EACH_PARAMETER(type, descriptor) parameters[count++] = type;
    while (count-- > 0)
        pop(verifier, type_of_descriptor(parameters[count]));
}

static void replace_type(Type *types, uint32_t count, Type old, Type new) {
    for (uint32_t i = 0; i < count; i++) {
        if (same_type(types[i], old)) types[i] = new;
    }
}

// Once a constructor has run, every copy of the reference is initialized.
static void call_constructor(Verifier *verifier, const Constant *constructor) {
    State *state = &verifier->state;
    const ClassFile *file = verifier->file;
    Type receiver = pop_any(verifier), owner = owner_of(verifier, constructor), result = owner;
    if (receiver.tag == TYPE_UNINITIALIZED_THIS) {
        if (owner.name != file->name && owner.name != file->super_name)
            refuse_code(verifier, "a constructor of %s cannot initialize this", owner.name);
        result = object_type(file->name);
        state->this_is_uninitialized = false;
    } else if (receiver.tag == TYPE_UNINITIALIZED) {
        // A stack map may name a `new` that lies ahead, whose operand has not been checked yet.
        uint16_t made = read_u2(verifier->code->bytes + receiver.made_at + 1);
        if (made >= file->constant_count || file->constants[made].tag != CONSTANT_CLASS ||
            file->constants[made].text != owner.name) {
            refuse_code(verifier, "a constructor of %s is called on another class", owner.name);
        }
        check_protected_use(verifier, constructor, owner);
    } else {
        refuse_operand(verifier, receiver, "an uninitialized object");
    }
    spend_work(verifier, state->local_count + state->depth);
    replace_type(state->locals, state->local_count, receiver, result);
    replace_type(state->stack, state->depth, receiver, result);
}

// Apart from constructors, invokespecial reaches this class, its superclasses and the interfaces
// that it names itself.
static void check_special_owner(Verifier *verifier, const Constant *method) {
    const ClassFile *file = verifier->file;
    Type owner = owner_of(verifier, method);
    if (owner.name == file->name || owner.name == file->super_name) return;
    for (uint32_t i = 0; i < file->interfaces.count && !verifier->infers; i++) {
        if (owner.name == file->interfaces.names[i]) return;
    }
    bool is_supertype = verifier->infers || fits(verifier, object_type(file->name), owner);
    if (!is_supertype || !superclass_named(verifier, owner.name) ||
        method->tag == CONSTANT_INTERFACE_METHOD)
        refuse_code(verifier, "invokespecial cannot reach a method of %s", owner.name);
}

static void invoke(Verifier *verifier, Opcode opcode, const Constant *method) {
    bool constructs = method->name[0] == '<';
    if (opcode == OP_INVOKESPECIAL && !constructs) check_special_owner(verifier, method);
    pop_arguments(verifier, method->descriptor);
    if (constructs) {
        call_constructor(verifier, method);
    } else if (opcode == OP_INVOKESPECIAL) {
        pop(verifier, object_type(verifier->file->name));
    } else if (opcode == OP_INVOKEVIRTUAL) {
        check_protected_use(verifier, method, pop(verifier, owner_of(verifier, method)));
    } else if (opcode == OP_INVOKEINTERFACE) {
        pop(verifier, owner_of(verifier, method));
    }
    const char *result = descriptor_result(method->descriptor);
    if (*result != 'V') push(verifier, type_of_descriptor(result));
}

static void leave_method(Verifier *verifier, Opcode opcode) {
    const char *result = descriptor_result(verifier->method->descriptor);
    Kind returned = opcode == OP_RETURN ? KIND_NONE : KIND_INT + (opcode - OP_IRETURN);
    if (returned != kind_of(*result))
        refuse_code(verifier, "the return does not match the descriptor");
    if (returned != KIND_NONE) pop(verifier, type_of_descriptor(result));
    if (verifier->state.this_is_uninitialized && verifier->method->name[0] == '<')
        refuse_code(verifier, "the constructor returns before it has called another");
}

static void apply_to_stack(Verifier *verifier, const uint8_t *at) {
    Opcode opcode = *at;
    switch (opcode) {
    case OP_ACONST_NULL: push(verifier, (Type){.tag = TYPE_NULL}); break;
    case OP_LDC ... OP_LDC2_W: push(verifier, loaded_type(constant_operand(verifier, at))); break;
    case OP_IALOAD ... OP_SALOAD: access_element(verifier, (int)opcode - OP_IALOAD, false); break;
    case OP_IASTORE ... OP_SASTORE: access_element(verifier, (int)opcode - OP_IASTORE, true); break;
    case OP_POP: drop_slots(verifier, 1); break;
    case OP_POP2: drop_slots(verifier, 2); break;
    case OP_DUP ... OP_DUP_X2: duplicate(verifier, 1, opcode - OP_DUP); break;
    case OP_DUP2 ... OP_DUP2_X2: duplicate(verifier, 2, opcode - OP_DUP2); break;
    case OP_SWAP: swap(verifier); break;
    case OP_IRETURN ... OP_RETURN: leave_method(verifier, opcode); break;
    case OP_GETSTATIC:
        push(verifier, type_of_descriptor(constant_operand(verifier, at)->descriptor));
        break;
    case OP_PUTSTATIC:
        pop(verifier, type_of_descriptor(constant_operand(verifier, at)->descriptor));
        break;
    case OP_GETFIELD:
    case OP_PUTFIELD:
        access_instance_field(verifier, constant_operand(verifier, at), opcode == OP_PUTFIELD);
        break;
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        invoke(verifier, opcode, constant_operand(verifier, at));
        break;
    case OP_NEW: push(verifier, (Type){.tag = TYPE_UNINITIALIZED, .made_at = verifier->pc}); break;
    case OP_NEWARRAY:
        create_array(verifier, object_type(symbol_format("[%c", "ZCFDBSIJ"[at[1] - 4])), 1);
        break;
    case OP_ANEWARRAY: create_array(verifier, array_of(class_operand(verifier, at)), 1); break;
    case OP_MULTIANEWARRAY: create_array(verifier, class_operand(verifier, at), at[3]); break;
    case OP_ARRAYLENGTH:
        pop_array(verifier, "ZCFDBSIJL[");
        push(verifier, INT);
        break;
    case OP_ATHROW: pop(verifier, verifier->throwable); break;
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
        pop(verifier, verifier->object);
        push(verifier, opcode == OP_CHECKCAST ? class_operand(verifier, at) : INT);
        break;
    default: apply_listed_effect(verifier, opcode);
    }
}

void apply_instruction(Verifier *verifier) {
    const uint8_t *at = verifier->code->bytes + verifier->pc;
    LocalUse use = local_use(at);
    if (use.kind == KIND_NONE) {
        apply_to_stack(verifier, at);
    } else {
        use_local(verifier, use, at[*at == OP_WIDE] == OP_IINC);
    }
}
