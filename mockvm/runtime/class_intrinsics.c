// The native methods of classes and class loaders.
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/intrinsic_arguments.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/reflection.h"
#include "runtime/reflective_access.h"
#include "runtime/settings.h"
#include "runtime/strings.h"

// Defines an intrinsic whose result is an expression of `class`, its receiver.
#define CLASS_QUERY(name, result)                            \
    static Value name(Context *context, Value *arguments) {  \
        Class *class = require_class(context, arguments[0]); \
        return class ? (result) : VOID_VALUE;                \
    }

static Value mirror_or_null(const Class *class) {
    return REF_VALUE(class ? class->mirror : NULL);
}

static Object *interfaces_of(const Class *class) {
    Object *mirrors = new_array(array_class_of(library.class), class->interfaces.count);
    Object **next = ELEMENTS(Object *, mirrors);
    FOR_EACH(Class, interface, &class->interfaces) *next++ = interface->mirror;
    return mirrors;
}

// An array or a primitive class has no attributes.
static const ClassFile *file_of(const Class *class) {
    static const ClassFile none;
    return class->version ? class->version->file : &none;
}

// Loads a class that an attribute of `class` names. NULL for no name.
static Class *related_class(Context *context, const Class *class, Symbol name) {
    return name ? load_class(context, class->loader, name) : NULL;
}

static Object *related_classes(Context *context, const Class *class, const NameList *names) {
    Object *mirrors = new_array(array_class_of(library.class), names->count);
    HOLD(context, mirrors);
    for (uint32_t i = 0; i < names->count && !context->exception; i++) {
        const Class *related = related_class(context, class, names->names[i]);
        ELEMENTS(Object *, mirrors)[i] = related ? related->mirror : NULL;
    }
    return mirrors;
}

static Object *enclosing_method_of(Context *context, const Class *class) {
    const ClassFile *file = file_of(class);
    const Constant *named = file->enclosing_method;
    const Class *holder = named ? related_class(context, class, file->enclosing_class) : NULL;
    Method *method = holder ? declared_method(holder, named->name, named->descriptor) : NULL;
    return method ? reflect_method(context, method) : NULL;
}

static Object *inner_name_of(const Class *class) {
    Symbol name = file_of(class)->inner_name;
    return name ? string_constant(name) : NULL;
}

static bool accepts(Context *context, const Class *class, Value mirror) {
    const Class *other = require_class(context, mirror);
    return other && is_assignable(other, class);
}

CLASS_QUERY(get_name, REF_VALUE(string_constant(class_java_name(class))))
CLASS_QUERY(get_superclass, mirror_or_null(is_interface(class) ? NULL : class->super))
CLASS_QUERY(get_interfaces, REF_VALUE(interfaces_of(class)))
CLASS_QUERY(get_modifiers, INT_VALUE(class_modifiers(class)))
#define RELATED(field) mirror_or_null(related_class(context, class, file_of(class)->field))
#define ALL_RELATED(field) REF_VALUE(related_classes(context, class, &file_of(class)->field))
CLASS_QUERY(get_declaring_class, RELATED(outer_name))
CLASS_QUERY(get_declared_classes, ALL_RELATED(member_classes))
CLASS_QUERY(get_enclosing_class, RELATED(enclosing_class))
CLASS_QUERY(get_enclosing_method, REF_VALUE(enclosing_method_of(context, class)))
CLASS_QUERY(get_nest_host, RELATED(nest_host))
CLASS_QUERY(get_nest_members, ALL_RELATED(nest_members))
CLASS_QUERY(get_permitted_subclasses, ALL_RELATED(permitted_subclasses))
CLASS_QUERY(get_inner_name, REF_VALUE(inner_name_of(class)))
CLASS_QUERY(test_interface, INT_VALUE(is_interface(class)))
CLASS_QUERY(test_primitive, INT_VALUE(class->primitive != 0))
CLASS_QUERY(test_hidden, INT_VALUE(class->hidden))
CLASS_QUERY(test_instance, INT_VALUE(is_instance(arguments[1].ref, class)))
CLASS_QUERY(test_assignable, INT_VALUE(accepts(context, class, arguments[1])))
CLASS_QUERY(wants_assertions, INT_VALUE(settings.assertions && class->loader != &boot_loader))

// With slashes for the dots of the string.
static Symbol require_name(Context *context, Value string) {
    char *text = require_text(context, string);
    Symbol name = text ? symbol_replacing(text, '.', '/') : NULL;
    free(text);
    return name;
}

static Loader *require_loader(Context *context, Value object) {
    if (!object.ref) return &boot_loader;
    return require_instance(context, object.ref, library.class_loader) ? loader_of(object.ref)
                                                                       : NULL;
}

static Value get_primitive_class(Context *context, Value *arguments) {
    Symbol name = require_name(context, arguments[0]);
    for (const char *type = "ZBCSIJFDV"; *type; type++) {
        if (primitive_class(*type)->name == name) return mirror_or_null(primitive_class(*type));
    }
    return VOID_VALUE;
}

static Value for_name(Context *context, Value *arguments) {
    Loader *loader = require_loader(context, arguments[2]);
    char *text = loader ? require_text(context, arguments[0]) : NULL;
    if (!text) return VOID_VALUE;
    Symbol name = symbol_replacing(text, '.', '/');
    bool well_formed = !strchr(text, '/') && is_class_name(name);
    if (!well_formed) throw_new(context, "java/lang/ClassNotFoundException", "%s", text);
    free(text);
    Class *class = well_formed ? load_class_by_request(context, loader, name) : NULL;
    if (class && arguments[1].i && !initialize_class(context, class)) return VOID_VALUE;
    return mirror_or_null(class);
}

static Value define(Context *context, Value *arguments) {
    Loader *loader = require_loader(context, arguments[0]);
    Symbol name = loader && arguments[1].ref ? require_name(context, arguments[1]) : NULL;
    if (context->exception) return VOID_VALUE;
    int32_t length = arguments[4].i;
    const uint8_t *bytes = require_bytes(context, arguments[2], arguments[3].i, length);
    if (!bytes) return VOID_VALUE;
    return mirror_or_null(define_class(context, loader, name, bytes, length, arguments[5].ref));
}

static Value caller_class(Context *context, Value *arguments UNUSED) {
    return mirror_or_null(class_behind_reflection(context_frame(context, 2)));
}

static Value define_hidden(Context *context, Value *arguments) {
    const Class *neighbour = require_class(context, arguments[0]);
    int32_t length = arguments[1].ref ? arguments[1].ref->length : 0;
    const uint8_t *bytes = neighbour ? require_bytes(context, arguments[1], 0, length) : NULL;
    Class *class = bytes ? define_hidden_class(context, neighbour->loader, bytes, length) : NULL;
    if (!class) return VOID_VALUE;
    Object *mirror = class->mirror;
    HOLD(context, mirror);
    if (!link_class(context, class)) return VOID_VALUE;
    if (arguments[2].i) vector_push(&class->loader->strong_hidden_classes, class);
    if (arguments[3].i && !initialize_class(context, class)) return VOID_VALUE;
    return REF_VALUE(mirror);
}

// A loader's methods know no arrays. NULL with no exception for a name that no class can have.
static Symbol require_plain_name(Context *context, Value string) {
    Symbol name = require_name(context, string);
    return name && name[0] != '[' && is_class_name(name) ? name : NULL;
}

static Value find_loaded(Context *context, Value *arguments) {
    const Loader *loader = require_loader(context, arguments[0]);
    Symbol name = loader ? require_plain_name(context, arguments[1]) : NULL;
    return mirror_or_null(name ? find_loaded_class(loader, name) : NULL);
}

static Value find_on_path(Context *context, Loader *loader, const ClassPath *path, Value string) {
    Symbol name = require_plain_name(context, string);
    if (!name) return VOID_VALUE;
    const Class *class = find_loaded_class(loader, name);
    return mirror_or_null(class ? class : load_from_path(context, loader, path, name));
}

static Value find_on_boot_path(Context *context, Value *arguments) {
    return find_on_path(context, &boot_loader, &boot_class_path, arguments[0]);
}

static Value find_on_class_path(Context *context, Value *arguments) {
    Loader *loader = require_loader(context, arguments[0]);
    return loader ? find_on_path(context, loader, &application_class_path, arguments[1])
                  : VOID_VALUE;
}

// Reads the file from the first entry that has it, after `skipped` others that have it too.
static bool read_after_skipping(const ClassPath *path, const char *name, int32_t skipped,
                                Bytes *content) {
    for (uint32_t i = 0; i < path->entries.count; i++) {
        ClassPath single = {.entries = {.items = &path->entries.items[i], .count = 1}};
        if (class_path_read(&single, name, content) && skipped-- == 0) return true;
        bytes_clear(content);
    }
    return false;
}

static Value read_resource(Context *context, Value *arguments) {
    char *name = require_text(context, arguments[0]);
    Bytes content = {0};
    const ClassPath *path = arguments[1].i ? &boot_class_path : &application_class_path;
    bool found = name && read_after_skipping(path, name, arguments[2].i, &content);
    Object *array = found ? allocate_byte_array(context, &content) : NULL;
    bytes_clear(&content);
    free(name);
    return REF_VALUE(array);
}

const IntrinsicEntry class_intrinsics[] = {
    {"java/lang/Class", "getName", get_name},
    {"java/lang/Class", "getSuperclass", get_superclass},
    {"java/lang/Class", "getInterfaces", get_interfaces},
    {"java/lang/Class", "getModifiers", get_modifiers},
    {"java/lang/Class", "getDeclaringClass", get_declaring_class},
    {"java/lang/Class", "getDeclaredClasses", get_declared_classes},
    {"java/lang/Class", "enclosingClass", get_enclosing_class},
    {"java/lang/Class", "enclosingExecutable", get_enclosing_method},
    {"java/lang/Class", "nestHost", get_nest_host},
    {"java/lang/Class", "nestMembers", get_nest_members},
    {"java/lang/Class", "permittedSubclasses", get_permitted_subclasses},
    {"java/lang/Class", "innerName", get_inner_name},
    {"java/lang/Class", "isInterface", test_interface},
    {"java/lang/Class", "isPrimitive", test_primitive},
    {"java/lang/Class", "isHidden", test_hidden},
    {"java/lang/Class", "isInstance", test_instance},
    {"java/lang/Class", "isAssignableFrom", test_assignable},
    {"java/lang/Class", "desiredAssertionStatus", wants_assertions},
    {"java/lang/Class", "getPrimitiveClass", get_primitive_class},
    {"java/lang/Class", "forName0", for_name},
    {"java/lang/ClassLoader", "defineClass0", define},
    {"java/lang/ClassLoader", "findLoadedClass0", find_loaded},
    {"java/lang/ClassLoader", "findBootstrapClass", find_on_boot_path},
    {"jdk/internal/vm/VM", "callerClass", caller_class},
    {"java/lang/invoke/MethodHandles", "defineHidden", define_hidden},
    {"jdk/internal/loader/AppClassLoader", "findOnClassPath", find_on_class_path},
    {"jdk/internal/loader/AppClassLoader", "readResource", read_resource},
    {0},
};
