#include "runtime/loader.h"

#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "util/list.h"
#include "util/report.h"

#define NOT_DEFINED "java/lang/NoClassDefFoundError"
#define NOT_FOUND "java/lang/ClassNotFoundException"
#define INCOMPATIBLE "java/lang/IncompatibleClassChangeError"
// Each level of a hierarchy is loaded by a call in C.
#define MAX_HIERARCHY_DEPTH 200

Loader boot_loader;
Vector all_loaders;
ClassPath boot_class_path, application_class_path;

// A class whose supertypes are being loaded.
typedef struct {
    Link link;
    const Context *context;
    const Loader *loader;
    Symbol name;
} Pending;

static List pending_classes;

Loader *loader_of(Object *object) {
    if (!object) return &boot_loader;
    if (!ATTACHMENT(object)) {
        Loader *loader = ATTACHMENT(object) = NEW(Loader);
        loader->object = object;
        vector_push(&all_loaders, loader);
    }
    return ATTACHMENT(object);
}

static Class *record(Loader *loader, Class *class) {
    if (!class || map_get(&loader->by_name, class->name)) return class;
    map_put(&loader->by_name, class->name, class);
    vector_push(&loader->classes, class);
    return class;
}

Class *find_loaded_class(const Loader *loader, Symbol name) {
    if (name[0] != '[') return map_get(&loader->by_name, name);
    if (!is_class_name(name)) return NULL;
    Class *component = primitive_class(name[1]);
    if (!component) component = find_loaded_class(loader, descriptor_class_name(name + 1));
    return component ? component->array : NULL;
}

static bool check_not_circular(Context *context, const Pending *next) {
    int depth = 0;
    FOR_EACH_LINK(link, &pending_classes) {
        const Pending *pending = CONTAINER_OF(link, Pending, link);
        if (pending->context != context) continue;
        if (pending->loader == next->loader && pending->name == next->name) {
            throw_new(context, "java/lang/ClassCircularityError", "%s", next->name);
            return false;
        }
        depth++;
    }
    // The error's own class may have to be loaded at this depth.
    bool in_library = next->loader == &boot_loader && strstr(next->name, "java/") == next->name;
    if (depth < MAX_HIERARCHY_DEPTH || in_library) return true;
    throw_new(context, "java/lang/StackOverflowError", "%s has too many levels of supertypes",
              next->name);
    return false;
}

static Class *load_supertype(Context *context, const Pending *heir, Symbol name,
                             bool as_interface) {
    Class *class = load_class(context, (Loader *)heir->loader, name);
    if (!class) return NULL;
    if (heir->loader->object && !(class->access & ACC_PUBLIC) &&
        !is_in_package_of(heir->loader, heir->name, class)) {
        throw_new(context, "java/lang/IllegalAccessError", "%s cannot access its supertype %s",
                  heir->name, name);
        return NULL;
    }
    if (is_interface(class) == as_interface && !(class->access & ACC_FINAL)) return class;
    throw_new(context, INCOMPATIBLE, "%s cannot %s %s", heir->name,
              as_interface ? "implement" : "extend", name);
    return NULL;
}

static bool load_supertypes(Context *context, Loader *loader, const ClassFile *file, Class **super,
                            Vector *interfaces) {
    Pending pending = {.context = context, .loader = loader, .name = file->name};
    if (!check_not_circular(context, &pending)) return false;
    list_append(&pending_classes, &pending.link);
    if (file->super_name) *super = load_supertype(context, &pending, file->super_name, false);
    for (uint32_t i = 0; i < file->interfaces.count && !context->exception; i++) {
        vector_push(interfaces, load_supertype(context, &pending, file->interfaces.names[i], true));
    }
    list_remove(&pending_classes, &pending.link);
    return !context->exception;
}

static bool check_overrides(Context *context, const Loader *loader, const ClassFile *file,
                            const Class *super) {
    const Method *final = loader->object ? overridden_final_method(file, loader, super) : NULL;
    if (final) {
        throw_new(context, INCOMPATIBLE, "%s overrides the final method %s", file->name,
                  method_title(final));
    }
    return !final;
}

typedef enum { DEFINE_ONCE, DEFINE_UNLESS_RACED, DEFINE_HIDDEN } Definition;

// The suffix makes the name unique, and one that no class file can spell.
static void hide(Class *class) {
    static uint32_t hidden_count;
    class->hidden = true;
    class->name = symbol_format("%s.0x%016x", class->name, ++hidden_count);
    class->signature = symbol_format("L%s;", class->name);
}

static Class *define_file(Context *context, Transformation *source, ClassFile *file,
                          Definition how) {
    Loader *loader = source->loader;
    Class *super = NULL, *class = NULL;
    Vector interfaces = {0};
    if (load_supertypes(context, loader, file, &super, &interfaces) &&
        check_overrides(context, loader, file, super)) {
        class = how == DEFINE_HIDDEN ? NULL : map_get(&loader->by_name, file->name);
        if (!class) {
            class = class_create(file, loader, super, interfaces);
            if (how == DEFINE_HIDDEN) hide(class);
            class->version->retransform_base = source->retransform_base;
            source->retransform_base = (Bytes){0};
            if (source->domain)
                field_value(library.protection_domain, class->mirror)->ref = source->domain;
            if (!class->hidden) record(loader, class);
            if (verbose.classes) report("[class] loaded %s", class_java_name(class));
            Object *mirror = class->mirror; // no loader keeps a hidden class alive
            HOLD(context, mirror);
            NOTIFY(class_load, context, class);
            return class;
        }
        if (how == DEFINE_ONCE)
            throw_new(context, "java/lang/LinkageError", "%s is defined twice", file->name);
    }
    vector_clear(&interfaces);
    class_file_free(file);
    return context->exception ? NULL : class;
}

static Class *read_and_define(Context *context, Transformation *source, Definition how) {
    Symbol name = source->name;
    ClassFileError error;
    ClassFile *file = class_file_read(source->bytes.data, source->bytes.length, &error);
    if (!file) {
        throw_class_file_error(context, name, &error);
        return NULL;
    }
    if (name && file->name != name) {
        throw_new(context, NOT_DEFINED, "%s (wrong name: %s)", name, file->name);
    } else if (!file->super_name && library.object) {
        throw_new(context, "java/lang/ClassFormatError", "%s has no superclass", file->name);
    } else {
        return define_file(context, source, file, how);
    }
    class_file_free(file);
    return NULL;
}

// Takes the bytes over.
static Class *define(Context *context, Transformation source, Definition how) {
    if (how != DEFINE_HIDDEN) NOTIFY(class_file_load, context, &source);
    Class *class = read_and_define(context, &source, how);
    bytes_clear(&source.bytes);
    bytes_clear(&source.retransform_base);
    return class;
}

Class *define_class(Context *context, Loader *loader, Symbol name, const uint8_t *bytes,
                    size_t length, Object *domain) {
    Transformation source = {.loader = loader, .name = name, .domain = domain};
    bytes_add(&source.bytes, bytes, length);
    return define(context, source, DEFINE_ONCE);
}

Class *define_hidden_class(Context *context, Loader *loader, const uint8_t *bytes, size_t length) {
    Transformation source = {.loader = loader};
    bytes_add(&source.bytes, bytes, length);
    return define(context, source, DEFINE_HIDDEN);
}

Class *load_from_path(Context *context, Loader *loader, const ClassPath *path, Symbol name) {
    Class *class = map_get(&loader->by_name, name);
    if (class || name[0] == '[' || !is_class_name(name)) return class;
    Bytes bytes = {0};
    char *file_name = text_format("%s.class", name);
    bool found = class_path_read(path, file_name, &bytes);
    free(file_name);
    if (found)
        return define(context, (Transformation){.loader = loader, .name = name, .bytes = bytes},
                      DEFINE_UNLESS_RACED);
    bytes_clear(&bytes);
    return NULL;
}

static Class *ask_loader(Context *context, Loader *loader, Symbol name) {
    Method *load =
        library_method(library.class_loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
    Value arguments[] = {REF_VALUE(loader->object),
                         REF_VALUE(string_from_text(symbol_replacing(name, '/', '.')))};
    Object *mirror = call_virtual(context, load, arguments).ref;
    Class *class = context->exception ? NULL : class_of_mirror(mirror);
    return class && class->name == name ? class : NULL;
}

static bool is_application_loader(const Loader *loader) {
    const Class *class = loader->object->class;
    return class->loader == &boot_loader &&
           strcmp(class->name, "jdk/internal/loader/AppClassLoader") == 0;
}

// The class path is searched in C. A loader in Java would hold a lock, and an agent that suspended
// that thread would stop all loading.
static Class *search(Context *context, Loader *loader, Symbol name) {
    if (loader->object && !is_application_loader(loader)) return ask_loader(context, loader, name);
    Class *class = load_from_path(context, &boot_loader, &boot_class_path, name);
    if (class || context->exception || !loader->object) return class;
    return load_from_path(context, loader, &application_class_path, name);
}

Class *load_class_by_request(Context *context, Loader *loader, Symbol name) {
    Class *class = map_get(&loader->by_name, name);
    if (class) return class;
    if (name[0] != '[') {
        class = record(loader, search(context, loader, name));
    } else if (is_class_name(name)) {
        class = primitive_class(name[1]);
        if (!class) class = load_class_by_request(context, loader, descriptor_class_name(name + 1));
        if (class) class = array_class_of(class);
    }
    if (!class && !context->exception)
        throw_new(context, NOT_FOUND, "%s", symbol_replacing(name, '/', '.'));
    return class;
}

Class *load_class(Context *context, Loader *loader, Symbol name) {
    Class *class = load_class_by_request(context, loader, name);
    if (!class && exception_is(context, NOT_FOUND)) throw_wrapped(context, NOT_DEFINED, "%s", name);
    return class;
}

Class *load_type(Context *context, Loader *loader, const char *type) {
    Class *class = primitive_class(*type);
    return class ? class : load_class(context, loader, descriptor_class_name(type));
}
