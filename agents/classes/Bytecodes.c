#include "classes/pool.h"
#include "classes/replacer.h"

enum {
    LDC = 0x12,
    LDC_W = 0x13,
    LDC2_W = 0x14,
    GETSTATIC = 0xb2,
    NEW = 0xbb,
    ANEWARRAY = 0xbd,
    CHECKCAST = 0xc0,
    INSTANCEOF = 0xc1,
    MULTIANEWARRAY = 0xc5,
};

// Of the instructions that the disassembled methods have. Every other opcode stands alone.
static int index_length(int opcode) {
    if (opcode == LDC) return 1;
    bool has_index = opcode == LDC_W || opcode == LDC2_W ||
                     (opcode >= GETSTATIC && opcode <= NEW) || opcode == ANEWARRAY ||
                     opcode == CHECKCAST || opcode == INSTANCEOF || opcode == MULTIANEWARRAY;
    return has_index ? 2 : 0;
}

// "b9 (interface method ...) 01 00 57". The bytes after an index are all below LDC.
static Text disassembly(const Pool *pool, const unsigned char *code, jint length) {
    Text listing = {""};
    for (jint at = 0; at < length;) {
        int opcode = code[at++];
        text_add(&listing, " ", "%02x", opcode);
        int width = index_length(opcode);
        if (width == 0 || at + width > length) continue;
        text_add(&listing, " ", "(%s)",
                 entry_text(pool, width == 1 ? code[at] : u2_at(code + at), 0).s);
        at += width;
    }
    return listing;
}

static jvmtiError get_pool(jclass type, Pool *pool) {
    return JVMTI(GetConstantPool, type, &pool->count, &pool->length, &pool->bytes);
}

NATIVE(void, Bytecodes_checkPool, jclass type) {
    Pool pool = {0};
    if (!HOLDS("GetConstantPool", .can_get_constant_pool = 1)) return;
    CHECK("GetConstantPool/counts", get_pool(type, &pool), "%s",
          pool.length > 0 && entry_offset(&pool, pool.count) == pool.length ? "agree" : "disagree");
    deallocate(pool.bytes);
}

NATIVE(void, Bytecodes_disassemble, jclass type, jstring name) {
    Text id = text("GetConstantPool/%s", string_text(jni, name).s);
    jmethodID method = find_method(type, string_text(jni, name).s);
    if (!method || !HOLDS(id.s, .can_get_bytecodes = 1, .can_get_constant_pool = 1) ||
        !check_begin("%s", id.s))
        return;
    Pool pool = {0};
    jint length = 0;
    unsigned char *code = NULL;
    if (check_succeeded(get_pool(type, &pool)) &&
        check_succeeded(JVMTI(GetBytecodes, method, &length, &code)))
        check_result("%s", disassembly(&pool, code, length).s);
    deallocate(pool.bytes);
    deallocate(code);
}

NATIVE(void, Bytecodes_printBytes, jclass type, jstring name) {
    jmethodID method = find_method(type, string_text(jni, name).s);
    if (!method || !HOLDS("GetBytecodes", .can_get_bytecodes = 1)) return;
    jint length = 0;
    unsigned char *code = NULL;
    CHECK("GetBytecodes", JVMTI(GetBytecodes, method, &length, &code), "%s",
          hex_text(code, length).s);
    deallocate(code);
}

// On the first instruction and on the return.
NATIVE(jboolean, Bytecodes_setBreakpoints, jclass type, jstring name) {
    jmethodID method = find_method(type, string_text(jni, name).s);
    jlocation start = 0;
    jlocation end = 0;
    return method && HOLDS("", .can_generate_breakpoint_events = 1) &&
           REQUIRE(JVMTI(GetMethodLocation, method, &start, &end)) &&
           REQUIRE(JVMTI(SetBreakpoint, method, start)) &&
           REQUIRE(JVMTI(SetBreakpoint, method, end));
}

NATIVE(void, Bytecodes_makeBadCalls, jclass type, jclass array, jclass primitive,
       jobject not_a_class) {
    jmethodID method = find_method(type, "jumps");
    jmethodID native = find_method(type, "foreign");
    jvmtiEnv *bare = method && native ? new_environment() : NULL;
    if (!bare) return;
    Pool out = {0};
    CHECK_ERROR("no-capability/GetBytecodes",
                CALL(bare, GetBytecodes, method, &out.length, &out.bytes));
    CHECK_ERROR("no-capability/GetConstantPool",
                CALL(bare, GetConstantPool, type, &out.count, &out.length, &out.bytes));
    REQUIRE(CALL(bare, DisposeEnvironment));
    if (HOLDS("GetBytecodes", .can_get_bytecodes = 1)) {
        BAD("native", GetBytecodes, native, &out.length, &out.bytes);
        BAD("null-method", GetBytecodes, NULL, &out.length, &out.bytes);
        BAD("null-length", GetBytecodes, method, NULL, &out.bytes);
        BAD("null-result", GetBytecodes, method, &out.length, NULL);
    }
    if (HOLDS("GetConstantPool", .can_get_constant_pool = 1)) {
        CHECK_ERROR("GetConstantPool/array", get_pool(array, &out));
        CHECK_ERROR("GetConstantPool/primitive", get_pool(primitive, &out));
        CHECK_ERROR("GetConstantPool/null-class", get_pool(NULL, &out));
        CHECK_ERROR("GetConstantPool/not-a-class", get_pool(not_a_class, &out));
        BAD("null-count", GetConstantPool, type, NULL, &out.length, &out.bytes);
        BAD("null-length", GetConstantPool, type, &out.count, NULL, &out.bytes);
        BAD("null-result", GetConstantPool, type, &out.count, &out.length, NULL);
    }
}

ON_LOAD {
    WANT(.can_get_bytecodes = 1, .can_get_constant_pool = 1, .can_generate_breakpoint_events = 1);
    use_replacer();
}
