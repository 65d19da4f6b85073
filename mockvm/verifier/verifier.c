// Goes through a class's methods, and makes the checks that come before any instruction is
// followed.
#include <stdio.h>

#include "verifier/internal.h"

// A legal method could ask for gigabytes of types, and for hours of comparing them.
#define MAX_MEMORY (UINT64_C(1) << 27)
#define MAX_WORK (UINT64_C(1) << 31)

static _Noreturn void give_up(Verifier *verifier, int kind, const char *reason) {
    ClassFileError *error = verifier->error;
    error->kind = kind;
    snprintf(error->message, sizeof error->message, "%s, at offset %u of %s.%s%s", reason,
             verifier->pc, verifier->file->name, verifier->method->name,
             verifier->method->descriptor);
    longjmp(verifier->failure, 1);
}

void refuse_code(Verifier *verifier, const char *format, ...) {
    char reason[sizeof verifier->error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    give_up(verifier, CLASS_FILE_UNVERIFIABLE, reason);
}

void refuse_form(Verifier *verifier, const char *reason) {
    give_up(verifier, CLASS_FILE_MALFORMED, reason);
}

void *take_memory(Verifier *verifier, size_t count, size_t size) {
    verifier->memory_size += count * size;
    if (verifier->memory_size > MAX_MEMORY)
        refuse_code(verifier, "the method is too large for this VM");
    void *memory = must_calloc(count, size);
    vector_push(&verifier->memory, memory);
    return memory;
}

void spend_work(Verifier *verifier, uint32_t steps) {
    verifier->work += steps;
    if (verifier->work > MAX_WORK) refuse_code(verifier, "the method is too complex for this VM");
}

bool starts_instruction(const Verifier *verifier, int64_t offset) {
    return offset >= 0 && offset < verifier->code->length && verifier->starts[offset];
}

Type caught_type(const Verifier *verifier, const Handler *handler) {
    if (!handler->catch_type) return verifier->throwable;
    return object_type(verifier->file->constants[handler->catch_type].text);
}

static void find_instructions(Verifier *verifier) {
    const Code *code = verifier->code;
    for (uint32_t pc = 0, length; pc < code->length; pc += length) {
        verifier->pc = pc;
        length = instruction_length_within(code->bytes, pc, code->length);
        if (length == 0) refuse_code(verifier, "unknown or truncated instruction");
        verifier->starts[pc] = true;
    }
}

static bool covers_whole_instructions(const Verifier *verifier, uint32_t start, uint32_t end) {
    return starts_instruction(verifier, start) &&
           (end == verifier->code->length || starts_instruction(verifier, end));
}

void check_handler_table(Verifier *verifier) {
    const Code *code = verifier->code;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        verifier->pc = handler->target;
        if (!covers_whole_instructions(verifier, handler->start, handler->end) ||
            !starts_instruction(verifier, handler->target)) {
            refuse_form(verifier, "an exception handler splits an instruction");
        }
        Type caught = caught_type(verifier, handler);
        if (!fits(verifier, caught, verifier->throwable))
            refuse_code(verifier, "a handler catches %s, which is no Throwable", caught.name);
    }
}

static void check_variable_table(Verifier *verifier) {
    const Code *code = verifier->code;
    for (uint32_t i = 0; i < code->local_count; i++) {
        const LocalEntry *local = &code->locals[i];
        verifier->pc = local->start;
        if (!covers_whole_instructions(verifier, local->start, local->start + local->length))
            refuse_form(verifier, "an entry of the LocalVariableTable splits an instruction");
    }
}

static bool verify_code(Verifier *verifier) {
    if (setjmp(verifier->failure)) return false;
    const Code *code = verifier->code;
    verifier->starts = take_memory(verifier, code->length, sizeof(bool));
    verifier->joins = take_memory(verifier, code->length, sizeof(State *));
    verifier->state.locals = take_memory(verifier, code->max_locals, sizeof(Type));
    verifier->state.stack = take_memory(verifier, code->max_stack, sizeof(Type));
    enter_with_parameters(verifier);
    find_instructions(verifier);
    if (verifier->infers) {
        infer_types(verifier);
    } else {
        check_handler_table(verifier);
        check_variable_table(verifier);
        read_stack_map_table(verifier);
        check_types(verifier);
    }
    return true;
}

typedef enum { ACCEPTED, REFUSED, REFUSED_FOR_GOOD } Verdict;

// `blank` has what all the methods share.
static Verdict verify_methods(const Verifier *blank) {
    for (uint32_t i = 0; i < blank->file->method_count; i++) {
        Verifier verifier = *blank;
        verifier.method = &blank->file->methods[i];
        verifier.code = verifier.method->code;
        bool accepted = !verifier.code || verify_code(&verifier);
        FOR_EACH(void, memory, &verifier.memory) free(memory);
        vector_clear(&verifier.memory);
        if (!accepted) return verifier.may_fall_back ? REFUSED : REFUSED_FOR_GOOD;
    }
    return ACCEPTED;
}

bool verify_class_file(const ClassFile *file, const Hierarchy *hierarchy, ClassFileError *error) {
    Verifier blank = {.file = file,
                      .hierarchy = hierarchy,
                      .infers = file->major_version < JAVA_6,
                      .object = object_type(symbol("java/lang/Object")),
                      .throwable = object_type(symbol("java/lang/Throwable")),
                      .error = error,
                      .may_fall_back = file->major_version == JAVA_6};
    Verdict verdict = verify_methods(&blank);
    if (verdict == REFUSED) {
        blank.infers = true;
        verdict = verify_methods(&blank);
    }
    return verdict == ACCEPTED;
}
