// A class file, read and checked for form (JVMS 4). Nothing in it changes afterwards.
#pragma once

#include "util/bytes.h"
#include "util/symbol.h"

#define CLASS_FILE_MAGIC 0xCAFEBABEU

// The major versions that changed a rule.
enum {
    JAVA_1 = 45,
    JAVA_5 = 49,
    JAVA_6,
    JAVA_7,
    JAVA_8,
    JAVA_9,
    JAVA_11 = 55,
    JAVA_12,
    JAVA_25 = 69
};

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000, // also set for a Synthetic attribute
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
};

typedef enum {
    CONSTANT_NONE = 0, // entry 0, and the one after a long or double
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
} ConstantTag;

// The kinds of a method handle (JVMS 5.4.3.5).
typedef enum {
    HANDLE_GET_FIELD = 1,
    HANDLE_GET_STATIC,
    HANDLE_PUT_FIELD,
    HANDLE_PUT_STATIC,
    HANDLE_INVOKE_VIRTUAL,
    HANDLE_INVOKE_STATIC,
    HANDLE_INVOKE_SPECIAL,
    HANDLE_NEW_INVOKE_SPECIAL,
    HANDLE_INVOKE_INTERFACE,
} HandleKind;

// Every index has been checked for range and tag, and every name and descriptor for form.
typedef struct {
    uint8_t tag;
    uint16_t first;  // a member's class; a handle's kind; a dynamic one's bootstrap method
    uint16_t second; // a handle's member
    union {
        uint64_t bits; // of a number; an int or a float has the low 32
        Symbol text;   // of UTF8, CLASS, STRING and METHOD_TYPE
        Symbol name;   // of a member, a NAME_AND_TYPE or a dynamic one
    };
    Symbol descriptor; // beside `name`
} Constant;

typedef struct {
    uint16_t start, end, target, catch_type; // a catch type of 0 takes anything
} Handler;

typedef struct {
    uint16_t start, line;
} LineEntry;

typedef struct {
    uint16_t start, length, slot;
    Symbol name, descriptor, generic_signature;
} LocalEntry;

// The instructions are checked only by the verifier.
typedef struct {
    const uint8_t *bytes;
    uint32_t length;
    uint16_t max_stack, max_locals;
    bool has_line_table, has_local_table;
    uint32_t handler_count, line_count, local_count;
    Handler *handlers;
    LineEntry *lines;
    LocalEntry *locals;
    const uint8_t *stack_map; // the content of StackMapTable, which only the verifier reads
    uint32_t stack_map_length;
} Code;

typedef struct {
    uint16_t access;
    Symbol name, descriptor, generic_signature;
    uint16_t constant_value; // the index of a static field's initial value, or 0
} FieldInfo;

typedef struct {
    uint16_t access;
    Symbol name, descriptor, generic_signature;
    Code *code; // NULL exactly if the method is native or abstract
} MethodInfo;

typedef struct {
    uint16_t handle, argument_count;
    uint16_t *arguments;
} BootstrapMethod;

typedef struct {
    uint32_t count;
    Symbol *names;
} NameList;

// Absent attributes are NULL or empty. Class names have slashes.
typedef struct {
    uint8_t *bytes; // the whole file
    size_t length;
    const uint8_t *pool_bytes; // the entries of the constant pool, without their count
    size_t pool_length;
    uint16_t minor_version, major_version, access;
    uint16_t constant_count, field_count, method_count, bootstrap_count;
    Constant *constants;
    Symbol name, super_name;
    NameList interfaces;
    FieldInfo *fields;
    MethodInfo *methods;
    BootstrapMethod *bootstraps;
    Symbol source_file, generic_signature, nest_host;
    char *debug_extension;
    NameList nest_members, permitted_subclasses;
    bool is_record;
    NameList record_components; // the name and the descriptor of each, in turn
    // From this class's own entry in InnerClasses. The name of an anonymous class is empty.
    Symbol inner_name, outer_name;
    uint16_t inner_access;
    NameList member_classes; // the entries of InnerClasses that have this class as the outer one
    // From EnclosingMethod. A class in an initializer has no enclosing method.
    Symbol enclosing_class;
    const Constant *enclosing_method;
} ClassFile;

typedef struct {
    enum { CLASS_FILE_MALFORMED, CLASS_FILE_UNSUPPORTED_VERSION, CLASS_FILE_UNVERIFIABLE } kind;
    char message[400];
} ClassFileError;

// Copies the bytes. NULL, with the error filled in, for any that are not a well-formed class file.
ClassFile *class_file_read(const uint8_t *bytes, size_t length, ClassFileError *error);
void class_file_free(ClassFile *file);
// The first character of the type that ldc gives a constant, or 0 if it cannot load it.
char constant_type(const Constant *constant);
// The source line of an instruction, or -1.
int code_line_at(const Code *code, uint32_t pc);
