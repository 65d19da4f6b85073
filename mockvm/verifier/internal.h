// What the files of this folder share. A refusal jumps back to verifier.c, so all memory comes from
// take_memory, and is freed there.
#pragma once

#include <setjmp.h>

#include "classfile/opcodes.h"
#include "util/vector.h"
#include "verifier/verifier.h"

// The first nine have their numbers in a StackMapTable.
typedef enum {
    TYPE_TOP, // a slot that may not be used
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG,
    TYPE_NULL,
    TYPE_UNINITIALIZED_THIS, // `this` in a constructor, until that has called another
    TYPE_OBJECT,             // an instance of a class, or an array
    TYPE_UNINITIALIZED,      // the result of `new`, until its constructor has run
    TYPE_SECOND_HALF,        // the slot after a long or a double
} TypeTag;

typedef struct {
    TypeTag tag;
    uint32_t made_at; // of TYPE_UNINITIALIZED: the offset of its `new`
    Symbol name;      // of TYPE_OBJECT: "java/lang/String" or "[I"
} Type;

// The types before an instruction. The locals from local_count on are TYPE_TOP.
typedef struct {
    Type *locals, *stack;
    uint32_t local_count, depth;
    bool this_is_uninitialized; // even if no slot holds it any more
} State;

typedef struct {
    const ClassFile *file;
    const Hierarchy *hierarchy;
    const MethodInfo *method;
    const Code *code;
    bool infers; // it follows the older rules, with no StackMapTable
    uint32_t pc;
    State state;   // at pc, with room for all of the method's locals and operands
    bool *starts;  // by offset: whether an instruction starts there
    State **joins; // by offset: the types where paths join, or NULL
    Vector memory;
    uint64_t memory_size, work;
    Type object, throwable;
    ClassFileError *error;
    bool may_fall_back; // whether inference gets a try after the refusal, in a class of version 50
    jmp_buf failure;
} Verifier;

// verifier.c

// These end in a VerifyError and in a ClassFormatError.
PRINTF(2) _Noreturn void refuse_code(Verifier *verifier, const char *format, ...);
_Noreturn void refuse_form(Verifier *verifier, const char *reason);
// Zeroed, and freed when the method is done.
void *take_memory(Verifier *verifier, size_t count, size_t size);
// Counts steps, and refuses a method that would take hours.
void spend_work(Verifier *verifier, uint32_t steps);
bool starts_instruction(const Verifier *verifier, int64_t offset);
void check_handler_table(Verifier *verifier);
// The type of what a handler catches.
Type caught_type(const Verifier *verifier, const Handler *handler);

// types.c

static inline Type object_type(Symbol name) {
    return (Type){.tag = TYPE_OBJECT, .name = name};
}

static inline bool same_type(Type one, Type other) {
    return one.tag == other.tag && one.made_at == other.made_at && one.name == other.name;
}

static inline bool is_wide(Type type) {
    return type.tag == TYPE_LONG || type.tag == TYPE_DOUBLE;
}

static inline bool is_uninitialized(Type type) {
    return type.tag == TYPE_UNINITIALIZED || type.tag == TYPE_UNINITIALIZED_THIS;
}

static inline bool is_initialized_reference(Type type) {
    return type.tag == TYPE_OBJECT || type.tag == TYPE_NULL;
}

static inline bool is_array(Type type) {
    return type.tag == TYPE_OBJECT && type.name[0] == '[';
}

static inline bool is_reference_array(Type type) {
    return is_array(type) && kind_of(type.name[1]) == KIND_REFERENCE;
}

// Of the field type that starts here. Boolean, byte, char and short are TYPE_INT.
Type type_of_descriptor(const char *descriptor);
Type array_of(Type component);
Symbol type_text(Type type);
// Whether a value may stand where `wanted` is expected.
bool fits(Verifier *verifier, Type value, Type wanted);
// The most specific type that both fit, or TYPE_TOP.
Type common_type(Verifier *verifier, Type one, Type other);
// The superclass with that name of the class being verified, or NULL.
const Class *superclass_named(const Verifier *verifier, Symbol name);
// Refuses the use of a superclass's protected member on an object that may not be of this class.
void check_protected_use(Verifier *verifier, const Constant *member, Type receiver);

// effects.c

// Sets the state to that at the method's entry.
void enter_with_parameters(Verifier *verifier);
// Checks the operands of the instruction at pc, and changes the state to that after it.
void apply_instruction(Verifier *verifier);

// stack_map.c: fills `joins`. The state must be that at the method's entry.
void read_stack_map_table(Verifier *verifier);

// checking.c and inference.c
void check_types(Verifier *verifier);
void infer_types(Verifier *verifier);
