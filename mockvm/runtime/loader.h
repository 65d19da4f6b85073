// Loading, linking and initializing classes (JVMS 5.3 to 5.5). A function with a context fails by
// throwing, and may run Java code.
#pragma once

#include "classfile/class_path.h"
#include "runtime/class.h"

struct Loader {
    Object *object; // NULL for the boot loader
    Map by_name;
    Vector classes; // those for which it is the defining or an initiating loader, without arrays
    Vector strong_hidden_classes; // those that live as long as it does
    bool has_native_library;      // which is never unloaded, and so keeps the loader alive
};

extern Loader boot_loader;
extern Vector all_loaders; // without the boot loader
extern ClassPath boot_class_path, application_class_path;

// Of a ClassLoader object, or of NULL.
Loader *loader_of(Object *object);

// Names have slashes, and may be those of arrays.
Class *find_loaded_class(const Loader *loader, Symbol name);
// Throws NoClassDefFoundError.
Class *load_class(Context *context, Loader *loader, Symbol name);
// Lets the loader's ClassNotFoundException through, as Class.forName does.
Class *load_class_by_request(Context *context, Loader *loader, Symbol name);
// The class of the field type or 'V' that starts here.
Class *load_type(Context *context, Loader *loader, const char *type);
// Defines a class from a path. NULL with no exception if it is not there.
Class *load_from_path(Context *context, Loader *loader, const ClassPath *path, Symbol name);
// `name` is what the class must be called, or NULL. The caller keeps the ProtectionDomain alive.
Class *define_class(Context *context, Loader *loader, Symbol name, const uint8_t *bytes,
                    size_t length, Object *domain);
// Nothing keeps the class alive yet.
Class *define_hidden_class(Context *context, Loader *loader, const uint8_t *bytes, size_t length);

// Verifies and prepares it. That cannot fail for a class of the boot loader.
bool link_class(Context *context, Class *class);
bool initialize_class_slowly(Context *context, Class *class);
static inline bool initialize_class(Context *context, Class *class) {
    return class->state == CLASS_INITIALIZED || initialize_class_slowly(context, class);
}
