#include "built_files.h"
#include "check.h"
#include "classfile/slot_kinds.h"
#include "classfile/writer.h"
#include "util/random.h"

static ClassFileError error;

static Bytes compiled(const char *name) {
    Bytes bytes = {0};
    Symbol path = built_file(name);
    CHECK_THAT(bytes_add_file(&bytes, path), "%s is missing", path);
    return bytes;
}

static ClassFile *read_compiled(const char *name) {
    Bytes bytes = compiled(name);
    ClassFile *file = class_file_read(bytes.data, bytes.length, &error);
    CHECK_THAT(file, "%s: %s", name, error.message);
    CHECK(file->length == bytes.length && memcmp(file->bytes, bytes.data, bytes.length) == 0);
    bytes_clear(&bytes);
    return file;
}

static const MethodInfo *method_named(const ClassFile *file, const char *name) {
    uint32_t i = 0;
    while (i < file->method_count && file->methods[i].name != symbol(name))
        i++;
    CHECK_THAT(i < file->method_count, "no method %s", name);
    return &file->methods[i];
}

static void test_a_record(void) {
    ClassFile *file = read_compiled("tests/classes/Patterns$Circle.class");
    CHECK(file->major_version == 65 && file->access == (ACC_FINAL | ACC_SUPER));
    CHECK_TEXT(file->name, "Patterns$Circle");
    CHECK_TEXT(file->super_name, "java/lang/Record");
    CHECK(file->interfaces.count == 1 && file->interfaces.names[0] == symbol("Patterns$Shape"));
    CHECK_TEXT(file->source_file, "Patterns.java");
    CHECK_TEXT(file->nest_host, "Patterns");
    CHECK_TEXT(file->outer_name, "Patterns");
    CHECK_TEXT(file->inner_name, "Circle");
    CHECK(file->inner_access == (ACC_STATIC | ACC_FINAL));
    CHECK(file->is_record && file->record_components.count == 2);
    CHECK_TEXT(file->record_components.names[0], "radius");
    CHECK_TEXT(file->record_components.names[1], "D");
    CHECK(file->bootstrap_count == 1 && file->bootstraps[0].argument_count == 3);
    CHECK(file->pool_bytes == file->bytes + 10 &&
          read_u2(file->pool_bytes + file->pool_length) == file->access);
    class_file_free(file);

    file = read_compiled("tests/classes/Patterns$Shape.class");
    CHECK(file->permitted_subclasses.count == 3);
    class_file_free(file);
}

static void test_generic_signatures(void) {
    ClassFile *file = read_compiled("classlib/java/util/concurrent/atomic/AtomicReference.class");
    CHECK(strncmp(file->generic_signature, "<V:", 3) == 0);
    CHECK_TEXT(file->fields[0].generic_signature, "TV;");
    CHECK(!method_named(file, "compareAndSet")->code);
    const MethodInfo *set = method_named(file, "set");
    CHECK_TEXT(set->generic_signature, "(TV;)V");
    CHECK(set->code->has_line_table && set->code->has_local_table && set->code->local_count == 2);
    const LocalEntry *parameter = &set->code->locals[1];
    CHECK(parameter->slot == 1 && parameter->start == 0 && parameter->length == set->code->length);
    CHECK_TEXT(parameter->descriptor, "Ljava/lang/Object;");
    CHECK_TEXT(parameter->generic_signature, "TV;");
    class_file_free(file);
}

static void test_constant_values(void) {
    ClassFile *file = read_compiled("classlib/java/lang/Long.class");
    const FieldInfo *field = file->fields;
    while (field->name != symbol("MAX_VALUE"))
        field++;
    const Constant *value = &file->constants[field->constant_value];
    CHECK(value->tag == CONSTANT_LONG && value->bits == INT64_MAX && value[1].tag == CONSTANT_NONE);
    class_file_free(file);
}

static void test_lines_in_any_order(void) {
    LineEntry lines[] = {{9, 30}, {2, 10}, {5, 20}};
    Code code = {.lines = lines, .line_count = COUNT_OF(lines)};
    CHECK(code_line_at(&code, 1) == -1 && code_line_at(&code, 2) == 10);
    CHECK(code_line_at(&code, 8) == 20 && code_line_at(&code, 100) == 30);
}

// NULL stands for a file that is accepted.
static void expect_bytes(const Bytes *bytes, const char *complaint) {
    ClassFile *file = class_file_read(bytes->data, bytes->length, &error);
    CHECK_THAT(complaint ? !file && strstr(error.message, complaint) : file != NULL,
               "expected %s, got %s", complaint ? complaint : "success",
               file ? "success" : error.message);
    class_file_free(file);
}

static void expect(ClassWriter *writer, uint16_t access, const char *complaint) {
    Bytes bytes = {0};
    CHECK(writer_finish(writer, access, "Sample", &bytes));
    expect_bytes(&bytes, complaint);
    bytes_clear(&bytes);
    writer_clear(writer);
}

static void test_versions(void) {
    static const struct {
        uint8_t major, minor;
        bool is_read;
    } versions[] = {{44, 0, false}, {45, 3, true}, {56, 1, false}, {69, 0, true}, {70, 0, false}};
    Bytes bytes = compiled("classlib/java/lang/Runnable.class");
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        bytes.data[5] = versions[i].minor;
        bytes.data[7] = versions[i].major;
        expect_bytes(&bytes, versions[i].is_read ? NULL : "version");
        CHECK(versions[i].is_read || error.kind == CLASS_FILE_UNSUPPORTED_VERSION);
    }
    bytes.data[0] = 0;
    expect_bytes(&bytes, "magic");
    CHECK(error.kind == CLASS_FILE_MALFORMED);
    bytes_clear(&bytes);
}

static void add_method(ClassWriter *writer, uint16_t access, const char *name,
                       const char *descriptor, uint16_t max_locals) {
    emit(writer, OP_RETURN);
    writer_add_method(writer, access, name, descriptor, 0, max_locals);
}

static void test_methods(void) {
    char most[MAX_ARGUMENT_SLOTS + 4] = "(";
    memset(most + 1, 'I', MAX_ARGUMENT_SLOTS);
    memcpy(most + 1 + MAX_ARGUMENT_SLOTS, ")V", 3);
    const struct {
        uint16_t access, max_locals;
        const char *name, *descriptor, *complaint;
    } methods[] = {
        {0, 3, "run", "(J)V", NULL},
        {0, 2, "run", "(J)V", "do not fit"},
        {ACC_STATIC, 300, "run", most, NULL},
        {0, 300, "run", most, "do not fit"},
        {ACC_STATIC, 0, "<clinit>", "()V", NULL},
        {0, 1, "<clinit>", "()V", "<clinit> must"},
        {ACC_STATIC, 1, "<clinit>", "(I)V", "<clinit> must"},
        {ACC_STATIC, 1, "<init>", "()V", "modifiers"},
        {0, 1, "<init>", "()I", "descriptor"},
        {0, 1, "<run>", "()V", "method name"},
        {0, 1, "run", "I", "descriptor"},
        {ACC_PUBLIC | ACC_PRIVATE, 1, "run", "()V", "modifiers"},
        {ACC_ABSTRACT | ACC_STATIC, 1, "run", "()V", "modifiers"},
        {ACC_NATIVE, 1, "run", "()V", "must not have code"},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        ClassWriter writer = {0};
        add_method(&writer, methods[i].access, methods[i].name, methods[i].descriptor,
                   methods[i].max_locals);
        expect(&writer, 0, methods[i].complaint);
    }
}

static void test_declarations(void) {
    ClassWriter writer = {0};
    for (int i = 0; i < 2; i++)
        add_method(&writer, 0, "run", "()V", 1);
    expect(&writer, 0, "run is declared twice");
    for (int i = 0; i < 2; i++)
        writer_add_field(&writer, 0, "count", "I");
    expect(&writer, 0, "count is declared twice");
    for (int i = 0; i < 2; i++)
        writer_add_field(&writer, 0, "count", i ? "I" : "J");
    expect(&writer, 0, NULL);
    writer_add_field(&writer, ACC_PUBLIC, "count", "I");
    expect(&writer, ACC_INTERFACE | ACC_ABSTRACT, "modifiers");
    expect(&writer, ACC_INTERFACE, "class modifiers");
    writer_add_interface(&writer, "[I");
    expect(&writer, 0, "array type");
    writer_add_method(&writer, 0, "empty", "()V", 0, 1);
    expect(&writer, 0, "illegal length");
}

static void test_constants(void) {
    ClassWriter writer = {0};
    pool_text(&writer, "\xC0\x80 \xE2\x82\xAC");
    expect(&writer, 0, NULL);
    pool_text(&writer, "\xE2\x82");
    expect(&writer, 0, "UTF-8");
    pool_text(&writer, "\xF0\x9F\x98\x80");
    expect(&writer, 0, "UTF-8");
    pool_class(&writer, "a.b");
    expect(&writer, 0, "class name");
    pool_member(&writer, CONSTANT_METHOD, "a", "<clinit>", "()V");
    expect(&writer, 0, "refers to <clinit>");
    pool_member(&writer, CONSTANT_FIELD, "a", "count", "()V");
    expect(&writer, 0, "descriptor");
    pool_member(&writer, CONSTANT_INVOKE_DYNAMIC, "a", "run", "()V");
    expect(&writer, 0, "no bootstrap method");
}

static void test_constant_value_matches_its_field(void) {
    static const char *const complaints[][2] = {{"I", NULL},
                                                {"Z", NULL},
                                                {"J", "tag"},
                                                {"Ljava/lang/String;", "tag"},
                                                {"[I", "no constants"}};
    for (size_t i = 0; i < COUNT_OF(complaints); i++) {
        ClassWriter writer = {0};
        writer_add_field(&writer, ACC_STATIC, "value", complaints[i][0]);
        writer.fields.data[writer.fields.length - 1] = 1; // attributes
        bytes_add_u2(&writer.fields, pool_text(&writer, "ConstantValue"));
        bytes_add_u4(&writer.fields, 2);
        bytes_add_u2(&writer.fields, pool_number(&writer, CONSTANT_INTEGER, 1));
        expect(&writer, 0, complaints[i][1]);
    }
}

static void test_writer_refuses_what_does_not_fit(void) {
    ClassWriter writer = {0};
    Bytes bytes = {0};
    for (int i = 0; i < UINT16_MAX / 2; i++)
        pool_number(&writer, CONSTANT_LONG, i);
    CHECK(!writer_finish(&writer, 0, "Sample", &bytes));
    writer_clear(&writer);
    bytes_clear(&bytes);
}

static bool reads_and_verifies(const Bytes *bytes) {
    error.message[0] = '\0';
    ClassFile *file = class_file_read(bytes->data, bytes->length, &error);
    bool passed = file;
    for (uint32_t i = 0; passed && i < file->method_count; i++) {
        if (!file->methods[i].code) continue;
        SlotKinds *kinds = infer_slot_kinds(file, &file->methods[i], &error);
        passed = kinds;
        slot_kinds_free(kinds);
    }
    class_file_free(file);
    CHECK(passed == !error.message[0]);
    return passed;
}

// Some damage leaves a good file. What counts is that none gives a signal, or a report from a
// sanitizer.
static void test_damage(const char *name) {
    enum { ROUNDS = 3000 };
    Bytes bytes = compiled(name);
    CHECK_THAT(reads_and_verifies(&bytes), "%s", error.message);
    for (Bytes part = {.data = bytes.data}; part.length < bytes.length; part.length++) {
        expect_bytes(&part, "truncated");
    }
    Random random = {bytes.length};
    int malformed = 0, unverifiable = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t *victim = &bytes.data[random_below(&random, bytes.length)], original = *victim;
        *victim = round % 2 ? random_next(&random) : original ^ 1U << random_below(&random, 8);
        if (!reads_and_verifies(&bytes))
            ++*(error.kind == CLASS_FILE_UNVERIFIABLE ? &unverifiable : &malformed);
        *victim = original;
    }
    CHECK(malformed > 0 && unverifiable > 0);
    bytes_add_u1(&bytes, 0);
    expect_bytes(&bytes, "extra bytes");
    bytes_clear(&bytes);
}

int main(void) {
    test_a_record();
    test_generic_signatures();
    test_constant_values();
    test_lines_in_any_order();
    test_versions();
    test_methods();
    test_declarations();
    test_constants();
    test_constant_value_matches_its_field();
    test_writer_refuses_what_does_not_fit();
    test_damage("tests/classes/Exceptions.class");
    test_damage("tests/classes/Patterns.class");
    test_damage("tests/classes/Patterns$Everything.class");
    return 0;
}
