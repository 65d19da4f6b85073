#include "classfile/slot_kinds.h"

#include <ftw.h>

#include "built_files.h"
#include "check.h"
#include "classfile/opcodes.h"

#define CODE(...)                                            \
    (Code){.bytes = (const uint8_t[]){__VA_ARGS__},          \
           .length = sizeof((const uint8_t[]){__VA_ARGS__}), \
           .max_locals = 3,                                  \
           .max_stack = 6}
#define U4(low_byte) 0, 0, 0, low_byte

enum {
    A_LONG = 1,
    A_CLASS,
    AN_ARRAY,
    A_FIELD,
    A_METHOD,
    A_CONSTRUCTOR,
    AN_INTERFACE_METHOD,
    A_SITE,
    CONSTANT_COUNT
};

static Constant constants[CONSTANT_COUNT] = {
    [A_LONG] = {.tag = CONSTANT_LONG},
    [A_CLASS] = {.tag = CONSTANT_CLASS, .text = "Sample"},
    [AN_ARRAY] = {.tag = CONSTANT_CLASS, .text = "[[I"},
    [A_FIELD] = {.tag = CONSTANT_FIELD, .name = "total", .descriptor = "J"},
    [A_METHOD] = {.tag = CONSTANT_METHOD, .name = "mix", .descriptor = "(IJ)D"},
    [A_CONSTRUCTOR] = {.tag = CONSTANT_METHOD, .name = "<init>", .descriptor = "()V"},
    [AN_INTERFACE_METHOD] = {.tag = CONSTANT_INTERFACE_METHOD,
                             .name = "take",
                             .descriptor = "(J)V"},
    [A_SITE] = {.tag = CONSTANT_INVOKE_DYNAMIC, .name = "run", .descriptor = "()V"},
};
static const ClassFile sample = {.name = "Sample",
                                 .major_version = 61,
                                 .constants = constants,
                                 .constant_count = CONSTANT_COUNT};
static ClassFileError error;

// As the code of `static void run(int)`.
static SlotKinds *verify(Code code) {
    MethodInfo method = {.access = ACC_STATIC, .name = "run", .descriptor = "(I)V", .code = &code};
    return infer_slot_kinds(&sample, &method, &error);
}

static void refused(const char *complaint, Code code) {
    CHECK_THAT(!verify(code), "verified, in place of: %s", complaint);
    CHECK_THAT(error.kind == CLASS_FILE_UNVERIFIABLE && strstr(error.message, complaint),
               "expected %s, got %s", complaint, error.message);
}

// The locals, a bar and the stack, before the last instruction.
static const char *last_row(Code code) {
    static char text[16];
    SlotKinds *kinds = verify(code);
    CHECK_THAT(kinds, "%s", error.message);
    const uint8_t *row = slot_kinds_at(kinds, code.length - 1);
    char *end = text;
    for (int slot = 0; slot < code.max_locals + code.max_stack; slot++) {
        if (slot == code.max_locals) *end++ = '|';
        *end++ = "-IJFDA"[row[slot]];
    }
    *end = '\0';
    slot_kinds_free(kinds);
    return text;
}

static void test_stack_operations(void) {
    static const struct {
        uint8_t opcode;
        const char *row;
    } cases[] = {
        {OP_POP, "I--|IIF---"},  {OP_POP2, "I--|II----"},    {OP_SWAP, "I--|IIAF--"},
        {OP_DUP, "I--|IIFAA-"},  {OP_DUP_X1, "I--|IIAFA-"},  {OP_DUP_X2, "I--|IAIFA-"},
        {OP_DUP2, "I--|IIFAFA"}, {OP_DUP2_X1, "I--|IFAIFA"}, {OP_DUP2_X2, "I--|FAIIFA"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_TEXT(last_row(CODE(OP_ICONST_0, OP_ICONST_0, OP_FCONST_0, OP_ACONST_NULL,
                                 cases[i].opcode, OP_RETURN)),
                   cases[i].row);
    }
    CHECK_TEXT(last_row(CODE(OP_DCONST_0, OP_LCONST_0, OP_DUP2_X2, OP_RETURN)), "I--|J-D-J-");
    refused("split", CODE(OP_LCONST_0, OP_POP, OP_RETURN));
    refused("split", CODE(OP_LCONST_0, OP_ICONST_0, OP_SWAP, OP_RETURN));
    refused("split", CODE(OP_LCONST_0, OP_ICONST_0, OP_DUP_X1, OP_RETURN));
    refused("underflow", CODE(OP_ICONST_0, OP_IADD, OP_RETURN));
    refused("overflow", CODE(OP_LCONST_0, OP_DUP2, OP_DUP2, OP_ICONST_0, OP_RETURN));
    refused("overflow", CODE(OP_LCONST_0, OP_DUP2, OP_DUP2, OP_DUP2, OP_RETURN));
    refused("wrong type on the stack, at offset 1 of Sample.run(I)V", CODE(OP_ICONST_0, OP_ATHROW));
}

static void test_locals(void) {
    CHECK_TEXT(last_row(CODE(OP_LCONST_0, OP_WIDE, OP_LSTORE, 0, 1, OP_RETURN)), "IJ-|------");
    CHECK_TEXT(last_row(CODE(OP_LCONST_0, OP_LSTORE_1, OP_FCONST_0, OP_FSTORE_2, OP_RETURN)),
               "I-F|------");
    CHECK_TEXT(last_row(CODE(OP_FCONST_0, OP_FSTORE_1, OP_DCONST_0, OP_DSTORE, 0, OP_RETURN)),
               "D--|------");
    refused("no such local", CODE(OP_LCONST_0, OP_LSTORE_2, OP_RETURN));
    refused("right type", CODE(OP_ALOAD_0, OP_RETURN));
    refused("right type", CODE(OP_ILOAD_3, OP_RETURN));
    refused("right type", CODE(OP_IINC, 1, 1, OP_RETURN));
}

static void test_control_flow(void) {
    CHECK_TEXT(last_row(CODE(OP_ILOAD_0, OP_IFEQ, 0, 5, OP_ACONST_NULL, OP_ASTORE_0, OP_RETURN)),
               "---|------");
    // The load is fine only the first time round.
    refused("right type", CODE(OP_ILOAD_0, OP_I2F, OP_FSTORE_0, OP_GOTO, 0xFF, 0xFD));
    refused("path to path", CODE(OP_ILOAD_0, OP_IFEQ, 0, 4, OP_ICONST_0, OP_RETURN));
    // A stack map may declare such an operand unusable, and the code is then legal.
    CHECK_TEXT(last_row(CODE(OP_ILOAD_0, OP_DUP, OP_IFEQ, 0, 4, OP_I2F, OP_RETURN)), "I--|------");
    refused("split", CODE(OP_ILOAD_0, OP_DUP, OP_IFEQ, 0, 4, OP_I2F, OP_FRETURN));
    refused("falls off", CODE(OP_NOP));
    refused("not an instruction", CODE(OP_GOTO, 0, 1));
    refused("not an instruction", CODE(OP_GOTO, 0xFF, 0xFF));
    refused("not an instruction", CODE(OP_GOTO_W, 0x7F, 0xFF, 0xFF, 0xFF));
    refused("does not match", CODE(OP_ILOAD_0, OP_IRETURN));
    refused("jsr", CODE(OP_JSR, 0, 3, OP_RETURN));
    refused("jsr", CODE(OP_WIDE, OP_RET, 0, 0));

    SlotKinds *kinds = verify(CODE(OP_RETURN, OP_BIPUSH, 0));
    CHECK(!slot_kinds_at(kinds, 1));
    CHECK(!slot_kinds_at(kinds, 2) && !slot_kinds_at(kinds, 3) &&
          !slot_kinds_at(kinds, UINT32_MAX));
    slot_kinds_free(kinds);
}

static void test_switches(void) {
    CHECK_TEXT(last_row(CODE(OP_ILOAD_0, OP_TABLESWITCH, 0, 0, U4(23), U4(1), U4(2), U4(23), U4(24),
                             OP_RETURN, OP_RETURN)),
               "I--|------");
    CHECK_TEXT(last_row(CODE(OP_ILOAD_0, OP_LOOKUPSWITCH, 0, 0, U4(27), U4(2), U4(1), U4(27), U4(2),
                             U4(28), OP_RETURN, OP_RETURN)),
               "I--|------");
    refused("sorted", CODE(OP_ILOAD_0, OP_LOOKUPSWITCH, 0, 0, U4(27), U4(2), U4(1), U4(27), U4(1),
                           U4(27), OP_RETURN));
    refused("truncated", CODE(OP_ILOAD_0, OP_TABLESWITCH, 0, 0, U4(15), U4(1), U4(0), OP_RETURN));
    refused("truncated", CODE(OP_ILOAD_0, OP_TABLESWITCH, 0, 0, U4(15), 0x80, 0, 0, 0, 0x7F, 0xFF,
                              0xFF, 0xFF, OP_RETURN));
    refused("truncated", CODE(OP_ILOAD_0, OP_LOOKUPSWITCH, 0, 0, U4(11), 0x20, 0, 0, 0, OP_RETURN));
    refused("truncated", CODE(OP_ILOAD_0, OP_LOOKUPSWITCH, 0, 0));
}

static void test_operands(void) {
    CHECK_TEXT(last_row(CODE(OP_ILOAD_0, OP_ACONST_NULL, OP_GETFIELD, 0, A_FIELD, OP_INVOKESTATIC,
                             0, A_METHOD, OP_RETURN)),
               "I--|D-----");
    refused("wrong type", CODE(OP_LCONST_0, OP_ILOAD_0, OP_INVOKESTATIC, 0, A_METHOD, OP_RETURN));
    refused("underflow", CODE(OP_ILOAD_0, OP_LCONST_0, OP_INVOKEVIRTUAL, 0, A_METHOD, OP_RETURN));
    refused("count", CODE(OP_INVOKEINTERFACE, 0, AN_INTERFACE_METHOD, 2, 0));
    refused("not zero", CODE(OP_INVOKEDYNAMIC, 0, A_SITE, 0, 1));
    refused("<init>", CODE(OP_INVOKESTATIC, 0, A_CONSTRUCTOR));
    refused("kind of constant", CODE(OP_INVOKEVIRTUAL, 0, AN_INTERFACE_METHOD));
    refused("kind of constant", CODE(OP_LDC, A_LONG));
    refused("kind of constant", CODE(OP_LDC2_W, 0, A_CLASS));
    refused("kind of constant", CODE(OP_CHECKCAST, 0, CONSTANT_COUNT));
    refused("kind of constant", CODE(OP_RETURN, OP_GETSTATIC, 0, A_METHOD));
    refused("array type", CODE(OP_NEW, 0, AN_ARRAY));
    refused("array type", CODE(OP_NEWARRAY, 12));
    refused("dimensions", CODE(OP_MULTIANEWARRAY, 0, AN_ARRAY, 3));
    refused("dimensions", CODE(OP_MULTIANEWARRAY, 0, AN_ARRAY, 0));
    refused("unknown", CODE(OPCODE_COUNT));
    refused("unknown", CODE(OP_WIDE, OP_NOP, 0, 0));
    refused("truncated", CODE(OP_SIPUSH, 0));
}

static void test_handlers(void) {
    Code code = CODE(OP_BIPUSH, 0, OP_I2F, OP_FSTORE_0, OP_RETURN, OP_RETURN);
    Handler handler = {.start = 0, .end = 4, .target = 5};
    code.handlers = &handler;
    code.handler_count = 1;
    CHECK_TEXT(last_row(code), "I--|A-----");
    handler.end = 5;
    CHECK_TEXT(last_row(code), "---|A-----");
    handler.start = 1;
    refused("splits", code);
    code.max_stack = 0;
    refused("overflow", code);
}

static void test_size_limit(void) {
    static const uint8_t nothing[UINT16_MAX];
    refused("too large",
            (Code){.bytes = nothing, .length = sizeof nothing, .max_locals = UINT16_MAX});
}

static void verify_file(const char *path) {
    Bytes bytes = {0};
    CHECK(bytes_add_file(&bytes, path));
    ClassFile *file = class_file_read(bytes.data, bytes.length, &error);
    CHECK_THAT(file, "%s: %s", path, error.message);
    for (uint32_t i = 0; i < file->method_count; i++) {
        if (!file->methods[i].code) continue;
        SlotKinds *kinds = infer_slot_kinds(file, &file->methods[i], &error);
        CHECK_THAT(kinds, "%s", error.message);
        slot_kinds_free(kinds);
    }
    class_file_free(file);
    bytes_clear(&bytes);
}

static int files_verified;

static int verify_if_class(const char *path, UNUSED const struct stat *status, int type) {
    if (type != FTW_F || !strstr(basename(path), ".class") || strstr(path, "module-info")) return 0;
    verify_file(path);
    files_verified++;
    return 0;
}

// The VM infers a method's kinds only at its first call, so no other test reaches them all.
static void test_all_that_javac_wrote(const char *folder) {
    files_verified = 0;
    CHECK(ftw(built_file(folder), verify_if_class, 8) == 0 && files_verified > 0);
}

int main(void) {
    test_stack_operations();
    test_locals();
    test_control_flow();
    test_switches();
    test_operands();
    test_handlers();
    test_size_limit();
    test_all_that_javac_wrote("classlib");
    test_all_that_javac_wrote("tests/classes");
    return 0;
}
