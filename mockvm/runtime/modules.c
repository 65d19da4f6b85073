#include "runtime/modules.h"

#include "runtime/intrinsic_arguments.h"
#include "runtime/intrinsics.h"
#include "runtime/library.h"
#include "runtime/members.h"

static bool base_was_transformed;

bool base_module_has_package(const char *package) {
    return class_path_begins_with_package(&boot_class_path, package);
}

void module_note_transformed(const Loader *loader, Symbol class_name) {
    // An unnamed module reads every other one already.
    const char *slash = loader == &boot_loader && class_name ? strrchr(class_name, '/') : NULL;
    if (slash && base_module_has_package(symbol_of(class_name, slash - class_name)))
        base_was_transformed = true;
}

Class *module_class(Context *context) {
    return library_class(context, "java/lang/Module");
}

static Object *static_module(Context *context, const char *name) {
    Class *class = module_class(context);
    if (!initialize_class(context, class)) return NULL;
    return static_value(library_field(class, name, MODULE_TYPE))->ref;
}

Object *base_module(Context *context) {
    return static_module(context, "BASE");
}

Object *unnamed_module(Context *context, const Loader *loader) {
    if (!loader->object) return static_module(context, "BOOT_UNNAMED");
    Field *field = library_field(library.class_loader, "unnamedModule", MODULE_TYPE);
    return field_value(field, loader->object)->ref;
}

static Value base_has_package(Context *context, Value *arguments) {
    char *package = require_text(context, arguments[0]);
    if (!package) return VOID_VALUE;
    bool has =
        !strchr(package, '/') && base_module_has_package(symbol_replacing(package, '.', '/'));
    free(package);
    return INT_VALUE(has);
}

static Value base_is_transformed(Context *context UNUSED, Value *arguments UNUSED) {
    return INT_VALUE(base_was_transformed);
}

const IntrinsicEntry module_intrinsics[] = {
    {"java/lang/Module", "baseHasPackage", base_has_package},
    {"java/lang/Module", "baseIsTransformed", base_is_transformed},
    {0},
};
