#include "runtime/class.h"

#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"

Vector all_classes, all_fields, all_methods;

static const struct {
    char type;
    uint8_t size;
    const char *name;
} PRIMITIVES[] = {{'Z', 1, "boolean"}, {'B', 1, "byte"},   {'C', 2, "char"},
                  {'S', 2, "short"},   {'I', 4, "int"},    {'J', 8, "long"},
                  {'F', 4, "float"},   {'D', 8, "double"}, {'V', 0, "void"}};

bool is_assignable_slowly(const Class *class, const Class *target) {
    if (is_interface(target)) return vector_contains(&class->all_interfaces, target);
    return class->component && target->component &&
           is_assignable(class->component, target->component);
}

Class *class_of_mirror(const Object *object) {
    return object && object->class == library.class ? ATTACHMENT(object) : NULL;
}

Symbol class_java_name(const Class *class) {
    // A hidden class's suffix is the other way round: a dot inside the VM, and a slash in Java.
    char *name = must_strdup(class->name);
    for (char *at = name; *at; at++) {
        if (*at == '/' || *at == '.') *at ^= '/' ^ '.';
    }
    Symbol result = symbol(name);
    free(name);
    return result;
}

uint16_t class_modifiers(const Class *class) {
    if (class->component) {
        uint16_t visibility =
            class_modifiers(class->component) & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED);
        return visibility | ACC_FINAL | ACC_ABSTRACT;
    }
    const ClassFile *file = class->version ? class->version->file : NULL;
    return (file && file->inner_name ? file->inner_access : class->access) & ~ACC_SUPER;
}

static void create_mirror(Class *class) {
    Object *mirror = class->mirror = new_object(library.class);
    ATTACHMENT(mirror) = class;
    field_value(library.class_loader_field, mirror)->ref = class->loader->object;
    if (class->component)
        field_value(library.component_type, mirror)->ref = class->component->mirror;
}

void class_create_early_mirrors(void) {
    FOR_EACH(Class, class, &all_classes) create_mirror(class);
}

static void add_interface(Class *class, Class *interface) {
    if (!vector_contains(&class->all_interfaces, interface))
        vector_push(&class->all_interfaces, interface);
}

// Places a class, whose supertypes are set, in the hierarchy.
static Class *register_class(Class *class) {
    const Class *super = class->super;
    class->depth = super ? super->depth + 1 : 0;
    class->ancestors = NEW_ARRAY(Class *, class->depth + 1);
    class->ancestors[class->depth] = class;
    if (super) {
        memcpy(class->ancestors, super->ancestors, class->depth * sizeof(Class *));
        FOR_EACH(Class, inherited, &super->all_interfaces) add_interface(class, inherited);
    }
    FOR_EACH(Class, direct, &class->interfaces) {
        add_interface(class, direct);
        FOR_EACH(Class, inherited, &direct->all_interfaces) add_interface(class, inherited);
    }
    vector_push(&all_classes, class);
    if (library.class) create_mirror(class);
    return class;
}

static int primitive_index(char type) {
    for (size_t i = 0; i < COUNT_OF(PRIMITIVES); i++) {
        if (PRIMITIVES[i].type == type) return i;
    }
    return -1;
}

Class *primitive_class(char type) {
    static Class *made[COUNT_OF(PRIMITIVES)];
    int index = primitive_index(type);
    if (index < 0) return NULL;
    if (made[index]) return made[index];
    Class *class = made[index] = NEW(Class);
    *class = (Class){.name = symbol(PRIMITIVES[index].name),
                     .signature = symbol_of(&type, 1),
                     .access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT,
                     .state = CLASS_INITIALIZED,
                     .primitive = type,
                     .loader = &boot_loader};
    return register_class(class);
}

Class *array_class_of(Class *component) {
    if (component->array) return component->array;
    Class *class = component->array = NEW(Class);
    Symbol name = symbol_format("[%s", component->signature);
    int primitive = primitive_index(component->primitive);
    *class = (Class){.name = name,
                     .signature = name,
                     .access = (component->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT,
                     .state = CLASS_INITIALIZED,
                     .element_type = primitive < 0 ? 'L' : component->primitive,
                     .element_size = primitive < 0 ? sizeof(Object *) : PRIMITIVES[primitive].size,
                     .loader = component->loader,
                     .super = library.object,
                     .component = component};
    vector_push(&class->interfaces, library.cloneable);
    vector_push(&class->interfaces, library.serializable);
    return register_class(class);
}

static bool has_attachment(const Class *class) {
    static const char *const NAMES[] = {"java/lang/Class", "java/lang/ClassLoader",
                                        "java/lang/Thread"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (class->loader == &boot_loader && strcmp(class->name, NAMES[i]) == 0) return true;
    }
    return false;
}

static void lay_out_fields(Class *class, const ClassFile *file) {
    class->instance_slots = has_attachment(class);
    if (class->super) {
        class->instance_slots += class->super->instance_slots;
        FOR_EACH(Field, field, &class->super->reference_fields)
        vector_push(&class->reference_fields, field);
    }
    uint32_t static_slots = 0;
    for (const FieldInfo *info = file->fields; info < file->fields + file->field_count; info++) {
        bool is_static = info->access & ACC_STATIC;
        Field *field = NEW(Field);
        *field = (Field){.class = class,
                         .name = info->name,
                         .descriptor = info->descriptor,
                         .access = info->access,
                         .type = info->descriptor[0],
                         .kind = kind_of(info->descriptor[0]),
                         .slot = is_static ? static_slots++ : class->instance_slots++,
                         .id = all_fields.count};
        vector_push(&all_fields, field);
        vector_push(&class->fields, field);
        if (!is_static && field->kind == KIND_REFERENCE)
            vector_push(&class->reference_fields, field);
    }
    class->statics = NEW_ARRAY(Value, static_slots);
}

Version *class_add_version(Class *class, ClassFile *file) {
    Version *version = NEW(Version);
    *version = (Version){.class = class,
                         .file = file,
                         .resolved = NEW_ARRAY(void *, file->constant_count),
                         .previous = class->version};
    return class->version = version;
}

Class *class_create(ClassFile *file, Loader *loader, Class *super, Vector interfaces) {
    Class *class = NEW(Class);
    *class = (Class){.name = file->name,
                     .signature = symbol_format("L%s;", file->name),
                     .access = file->access,
                     .loader = loader,
                     .super = super,
                     .interfaces = interfaces};
    Version *version = class_add_version(class, file);
    lay_out_fields(class, file);
    for (int i = 0; i < file->method_count; i++) {
        vector_push(&class->methods, method_create(version, &file->methods[i]));
    }
    index_methods(class);
    return register_class(class);
}
