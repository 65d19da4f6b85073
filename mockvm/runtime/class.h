// Loaded classes and their members. unloading.h says how long they live, and what is left then.
#pragma once

#include "classfile/slot_kinds.h"
#include "runtime/object.h"
#include "util/map.h"
#include "util/vector.h"

typedef struct Context Context;
typedef struct Loader Loader;

// A native method that the VM itself implements. It throws by leaving an exception pending.
typedef Value Intrinsic(Context *context, Value *arguments);

// One definition of a class. Redefinition adds another, and obsolete methods keep the old one.
typedef struct Version {
    Class *class;
    ClassFile *file;
    void **resolved; // for each constant: its Class, Field, Method or String, or NULL
    Map call_sites;  // from an invokedynamic instruction's address to its Method
    // What a retransformation starts from, if that is not the file: the bytes as they were before
    // the first change by an agent that can retransform. Otherwise empty.
    Bytes retransform_base;
    struct Version *previous;
} Version;

typedef struct {
    Class *class;
    Symbol name, descriptor;
    uint16_t access;
    char type; // the descriptor's first character
    uint8_t kind;
    uint32_t slot;                                 // in Object.fields or in Class.statics
    uint32_t id;                                   // in all_fields
    uint16_t access_watches, modification_watches; // the events come only while these are not 0
} Field;

typedef struct Method {
    Class *class;
    Version *version;
    const MethodInfo *info;
    const Code *code; // NULL if native or abstract
    SlotKinds *kinds; // NULL until its first call: see method_kinds
    Symbol name, descriptor;
    uint16_t access;
    uint16_t argument_slots; // with the receiver
    char result_type;        // the first character; 'V' for void
    uint8_t result_kind;
    bool obsolete;
    uint32_t id; // in all_methods
    uint32_t call_count;
    int32_t frame_slots;          // the locals and the operands; only the arguments if it is native
    uint8_t *breakpoints;         // NULL, or a flag for each byte of the code
    struct Method *next_overload; // see Class.methods_by_name
    Intrinsic *intrinsic;
    void *native_code;   // the JNI function that it is bound to
    void *native_bridge; // the JNI layer's
    struct {
        Class *receiver;
        struct Method *target;
    } last_selection;
} Method;

typedef enum {
    CLASS_LOADED,
    CLASS_PREPARED,
    CLASS_INITIALIZING,
    CLASS_INITIALIZED, // arrays and primitives start here
    CLASS_FAILED,
} ClassState;

struct Class {
    Symbol name;      // "java/lang/String", "[I", "int"
    Symbol signature; // "Ljava/lang/String;", "[I", "I"
    uint16_t access;
    ClassState state;
    bool hidden;       // no loader finds it by name
    bool unloaded;     // only its names are left: see unloading.h
    char primitive;    // 'I' for int, 'V' for void; 0 for a reference type
    char element_type; // of an array: its component's first character, with 'L' for any reference
    uint8_t element_size;
    Loader *loader;
    Version *version; // NULL for arrays and primitives
    Object *mirror;
    Class *super;                      // Object for an interface or an array
    Class *component;                  // of an array
    Class *array;                      // of this class, once made
    uint32_t depth;                    // Object has 0
    Class **ancestors;                 // by depth, ending with itself
    Vector interfaces, all_interfaces; // the direct ones in order; and those of every supertype too
    Vector fields, methods;            // the declared ones, in the order of the class file
    Map methods_by_name; // only if it has many; the others of a name follow by next_overload
    uint32_t instance_slots;
    Vector reference_fields; // the instance fields that hold references, inherited ones first
    Value *statics;
    Map selections; // from a resolved Method to the one that an instance of this class runs
    Context *initializer;
    Vector obsolete_methods;
    Class *host;   // of a class that the VM wrote for a call site: the class with that site
    Vector guests; // the classes of its call sites
    Symbol last_source_file; // of a husk, for the stack traces that outlive the class
};

// In the order of creation. Primitives and arrays are among the classes. An unloaded class leaves
// its list, but its members stay in theirs, where the index is the id.
extern Vector all_classes, all_fields, all_methods;

static inline bool is_interface(const Class *class) {
    return class->access & ACC_INTERFACE;
}

// Whether it may get another version.
static inline bool class_is_modifiable(const Class *class) {
    return class->version && !class->hidden;
}

// Whether a value of `class` may be assigned to `target`.
bool is_assignable_slowly(const Class *class, const Class *target);
static inline bool is_assignable(const Class *class, const Class *target) {
    return (class->depth >= target->depth && class->ancestors[target->depth] == target) ||
           is_assignable_slowly(class, target);
}

// False for NULL.
static inline bool is_instance(const Object *object, const Class *class) {
    return object && is_assignable(object->class, class);
}

// NULL unless the object is a java.lang.Class.
Class *class_of_mirror(const Object *object);
// As Class.getName and Class.getModifiers give them.
Symbol class_java_name(const Class *class);
uint16_t class_modifiers(const Class *class);
// By the character of its descriptor, 'V' too; NULL for any other character.
Class *primitive_class(char type);
Class *array_class_of(Class *component);

// Builds a class from a file, which it takes over, and tells nobody. For the loader.
Class *class_create(ClassFile *file, Loader *loader, Class *super, Vector interfaces);
// Makes the file the class's current version, and leaves its members as they are.
Version *class_add_version(Class *class, ClassFile *file);
// Gives mirrors to the classes that were made before java.lang.Class was.
void class_create_early_mirrors(void);
