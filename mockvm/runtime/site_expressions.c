// String concatenation, the methods of records, and switches on patterns.
#include "runtime/library.h"
#include "runtime/site.h"

#define BUILDER "java/lang/StringBuilder"
#define BOOTSTRAPS "jdk/internal/vm/Bootstraps"

// What a recipe has in place of an operand and of a bootstrap argument.
#define RECIPE_OPERAND "\1"
#define RECIPE_CONSTANT "\2"

enum { FIRST_RECORD_GETTER = 2, MAX_STACK = 8 };

static void emit_string(ClassWriter *writer, const char *text) {
    emit_u2(writer, OP_LDC_W, pool_string(writer, text));
}

static void emit_append(ClassWriter *writer, char type) {
    if (type == 'B' || type == 'S') type = 'I';
    Symbol descriptor = kind_of(type) == KIND_REFERENCE ? "(" OBJECT_TYPE ")L" BUILDER ";"
                                                        : symbol_format("(%c)L" BUILDER ";", type);
    emit_member(writer, OP_INVOKEVIRTUAL, BUILDER, "append", descriptor);
}

static void emit_append_text(ClassWriter *writer, const char *text) {
    emit_string(writer, text);
    emit_member(writer, OP_INVOKEVIRTUAL, BUILDER, "append", "(" STRING_TYPE ")L" BUILDER ";");
}

static bool write_recipe(const Site *site, const char *recipe) {
    ClassWriter *writer = site->writer;
    const char *operand = site->descriptor + 1;
    int slot = 0, next_constant = 1;
    emit_u2(writer, OP_NEW, pool_class(writer, BUILDER));
    emit(writer, OP_DUP);
    emit_member(writer, OP_INVOKESPECIAL, BUILDER, "<init>", "()V");
    while (*recipe) {
        size_t literal_length = strcspn(recipe, RECIPE_OPERAND RECIPE_CONSTANT);
        if (literal_length > 0) {
            emit_append_text(writer, symbol_of(recipe, literal_length));
            recipe += literal_length;
        } else if (*recipe++ == *RECIPE_CONSTANT) {
            const Constant *constant = site_argument(site, next_constant++, CONSTANT_STRING);
            if (!constant) return false;
            emit_append_text(writer, constant->text);
        } else {
            if (*operand == ')') return false;
            slot = emit_load(writer, *operand, slot);
            emit_append(writer, *operand);
            operand = descriptor_skip(operand);
        }
    }
    emit_member(writer, OP_INVOKEVIRTUAL, BUILDER, "toString", "()" STRING_TYPE);
    emit(writer, OP_ARETURN);
    add_site_method(site, MAX_STACK);
    return *operand == ')';
}

bool write_concatenation(const Site *site) {
    const Constant *recipe = site_argument(site, 0, CONSTANT_STRING);
    return recipe && write_recipe(site, recipe->text);
}

bool write_plain_concatenation(const Site *site) {
    char recipe[MAX_ARGUMENT_SLOTS + 1] = "", *end = recipe;
    FOR_EACH_PARAMETER(type, site->descriptor) *end++ = *RECIPE_OPERAND;
    return write_recipe(site, recipe);
}

// An Object[] with the components of the record in a local.
static bool emit_components(const Site *site, int slot) {
    ClassWriter *writer = site->writer;
    int count = site->bootstrap->argument_count - FIRST_RECORD_GETTER;
    emit_int(writer, count);
    emit_u2(writer, OP_ANEWARRAY, pool_class(writer, "java/lang/Object"));
    for (int i = 0; i < count; i++) {
        const Constant *getter =
            site_argument(site, FIRST_RECORD_GETTER + i, CONSTANT_METHOD_HANDLE);
        if (!getter || getter->first != HANDLE_GET_FIELD) return false;
        const Constant *field = &site->host->constants[getter->second];
        emit(writer, OP_DUP);
        emit_int(writer, i);
        emit_load(writer, 'L', slot);
        emit_member(writer, OP_GETFIELD, member_class_name(site->host, field), field->name,
                    field->descriptor);
        emit_conversion(writer, field->descriptor, OBJECT_TYPE);
        emit(writer, OP_AASTORE);
    }
    return true;
}

// Returns a constant unless the jump is taken.
static void emit_return_unless(ClassWriter *writer, Opcode condition, int32_t result) {
    size_t jump = emit_jump(writer, condition);
    emit_int(writer, result);
    emit(writer, OP_IRETURN);
    place_target(writer, jump);
}

static bool emit_record_equals(const Site *site, uint16_t record_class) {
    ClassWriter *writer = site->writer;
    emit(writer, OP_ALOAD_1);
    emit_u2(writer, OP_INSTANCEOF, record_class);
    emit_return_unless(writer, OP_IFNE, false);
    if (!emit_components(site, 0) || !emit_components(site, 1)) return false;
    emit_member(writer, OP_INVOKESTATIC, BOOTSTRAPS, "recordEquals",
                "([" OBJECT_TYPE "[" OBJECT_TYPE ")Z");
    return true;
}

bool write_record_method(const Site *site) {
    ClassWriter *writer = site->writer;
    const Constant *record = site_argument(site, 0, CONSTANT_CLASS);
    const Constant *names = site_argument(site, 1, CONSTANT_STRING);
    if (!record || !names) return false;
    if (strcmp(site->name, "toString") == 0) {
        emit_u2(writer, OP_LDC_W, pool_class(writer, record->text));
        emit_string(writer, names->text);
        if (!emit_components(site, 0)) return false;
        emit_member(writer, OP_INVOKESTATIC, BOOTSTRAPS, "recordToString",
                    "(Ljava/lang/Class;" STRING_TYPE "[" OBJECT_TYPE ")" STRING_TYPE);
    } else if (strcmp(site->name, "hashCode") == 0) {
        if (!emit_components(site, 0)) return false;
        emit_member(writer, OP_INVOKESTATIC, BOOTSTRAPS, "recordHashCode", "([" OBJECT_TYPE ")I");
    } else if (strcmp(site->name, "equals") != 0 ||
               !emit_record_equals(site, pool_class(writer, record->text))) {
        return false;
    }
    emit_return(writer, *descriptor_result(site->descriptor));
    add_site_method(site, MAX_STACK);
    return true;
}

// An argument of the call `factory.of(...)` that a dynamic constant stands for, or a constant
// with no tag.
static const Constant *factory_argument(const ClassFile *file, const Constant *constant,
                                        const char *factory, int index) {
    const Constant *none = &file->constants[0];
    if (constant->tag != CONSTANT_DYNAMIC) return none;
    const BootstrapMethod *bootstrap = &file->bootstraps[constant->first];
    const Constant *handle = bootstrap_argument(file, bootstrap, 0);
    if (handle->tag != CONSTANT_METHOD_HANDLE) return none;
    const Constant *method = &file->constants[handle->second];
    bool matches = !strcmp(method->name, "of") && !strcmp(member_class_name(file, method), factory);
    return matches ? bootstrap_argument(file, bootstrap, index + 1) : none;
}

// By name, so that a label neither initializes its enum nor needs the constant to be there still.
static void emit_enum_test(ClassWriter *writer, Symbol enum_name, Symbol constant_name) {
    emit_u2(writer, OP_LDC_W, pool_class(writer, enum_name));
    emit_string(writer, constant_name);
    emit_member(writer, OP_INVOKESTATIC, BOOTSTRAPS, "isConstant",
                "(" OBJECT_TYPE CLASS_TYPE STRING_TYPE ")Z");
}

// javac writes such a label as EnumDesc.of(ClassDesc.of(type), name).
static bool emit_described_enum_test(const Site *site, const Constant *label) {
    const ClassFile *file = site->host;
    const Constant *description = factory_argument(file, label, "java/lang/Enum$EnumDesc", 0);
    const Constant *name = factory_argument(file, label, "java/lang/Enum$EnumDesc", 1);
    const Constant *type = factory_argument(file, description, "java/lang/constant/ClassDesc", 0);
    if (name->tag != CONSTANT_STRING || type->tag != CONSTANT_STRING) return false;
    emit_enum_test(site->writer, symbol_replacing(type->text, '.', '/'), name->text);
    return true;
}

// Replaces the selector on the stack with whether it matches. In a switch on an enum, a string
// names one of its constants.
static bool emit_label_test(const Site *site, const Constant *label, Symbol enum_name) {
    ClassWriter *writer = site->writer;
    if (label->tag == CONSTANT_CLASS) {
        emit_u2(writer, OP_INSTANCEOF, pool_class(writer, label->text));
    } else if (label->tag == CONSTANT_INTEGER) {
        emit_int(writer, (int32_t)label->bits);
        emit_member(writer, OP_INVOKESTATIC, BOOTSTRAPS, "hasValue", "(" OBJECT_TYPE "I)Z");
    } else if (label->tag != CONSTANT_STRING) {
        return emit_described_enum_test(site, label);
    } else if (enum_name) {
        emit_enum_test(writer, enum_name, label->text);
    } else {
        emit_string(writer, label->text);
        emit(writer, OP_SWAP);
        emit_member(writer, OP_INVOKEVIRTUAL, "java/lang/String", "equals", "(" OBJECT_TYPE ")Z");
    }
    return true;
}

// The site takes a selector and the first label to try. It gives the first that matches, their
// count if none does, and -1 for null.
static bool write_switch(const Site *site, Symbol enum_name) {
    ClassWriter *writer = site->writer;
    int count = site->bootstrap->argument_count;
    emit(writer, OP_ALOAD_0);
    emit_return_unless(writer, OP_IFNONNULL, -1);
    for (int i = 0; i < count; i++) {
        emit(writer, OP_ILOAD_1);
        emit_int(writer, i);
        size_t already_tried = emit_jump(writer, OP_IF_ICMPGT);
        emit(writer, OP_ALOAD_0);
        if (!emit_label_test(site, bootstrap_argument(site->host, site->bootstrap, i), enum_name))
            return false;
        emit_return_unless(writer, OP_IFEQ, i);
        place_target(writer, already_tried);
    }
    emit_int(writer, count);
    emit(writer, OP_IRETURN);
    add_site_method(site, MAX_STACK);
    return true;
}

bool write_type_switch(const Site *site) {
    return write_switch(site, NULL);
}

bool write_enum_switch(const Site *site) {
    const char *selector = site->descriptor + 1;
    return *selector == 'L' && write_switch(site, descriptor_class_name(selector));
}
