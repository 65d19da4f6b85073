#include "runtime/unloading.h"

#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/settings.h"
#include "util/report.h"

// Nothing reads these. They tell a leak checker that the husks are kept on purpose.
static Vector class_husks, loader_husks;

static void mark_class(const Class *class) {
    if (class) mark_object(class->mirror);
}

static void mark_classes(const Vector *classes) {
    FOR_EACH(Class, class, classes) mark_class(class);
}

static void mark_loader_parts(const Loader *loader) {
    mark_classes(&loader->classes);
    mark_classes(&loader->strong_hidden_classes);
}

void mark_permanent_classes(void) {
    mark_loader_parts(&boot_loader);
    FOR_EACH(Class, class, &all_classes) {
        if (class->primitive || settings.choices.classes_stay) mark_class(class);
    }
    FOR_EACH(Loader, loader, &all_loaders) {
        if (loader->has_native_library) mark_object(loader->object);
    }
}

// The constant pool needs no look: its classes are those that the loader finds by name.
static void mark_class_parts(const Class *class) {
    mark_object(class->loader->object);
    mark_class(class->super);
    mark_classes(&class->interfaces);
    mark_class(class->component);
    mark_class(class->array);
    mark_class(class->host);
    mark_classes(&class->guests);
    FOR_EACH(Field, field, &class->fields) {
        if (field->access & ACC_STATIC && field->kind == KIND_REFERENCE)
            mark_object(static_value(field)->ref);
    }
}

void mark_attachment(const Object *object) {
    const Class *class = class_of_mirror(object);
    if (class) {
        mark_class_parts(class);
    } else if (is_instance(object, library.class_loader) && ATTACHMENT(object)) {
        mark_loader_parts(ATTACHMENT(object));
    }
}

static void strip_method(Method *method) {
    if (method->kinds) slot_kinds_free(method->kinds);
    free(method->breakpoints);
    free(method->native_bridge);
    *method = (Method){.class = method->class,
                       .name = method->name,
                       .descriptor = method->descriptor,
                       .access = method->access,
                       .id = method->id};
}

static void free_version(Version *version) {
    class_file_free(version->file);
    free((void *)version->resolved);
    map_clear(&version->call_sites);
    bytes_clear(&version->retransform_base);
    free(version);
}

static void strip_class(Class *class) {
    FOR_EACH(Method, method, &class->methods) strip_method(method);
    FOR_EACH(Method, method, &class->obsolete_methods) strip_method(method);
    if (class->version) class->last_source_file = class->version->file->source_file;
    for (Version *version; (version = class->version);) {
        class->version = version->previous;
        free_version(version);
    }
    free(class->statics);
    map_clear(&class->selections);
    map_clear(&class->methods_by_name);
    class->statics = NULL;
    class->mirror = NULL;
    class->unloaded = true;
    vector_push(&class_husks, class);
}

static void drop_dead_loaders(void) {
    uint32_t kept = 0;
    FOR_EACH(Loader, loader, &all_loaders) {
        if (loader->object->marked) {
            all_loaders.items[kept++] = loader;
            continue;
        }
        map_clear(&loader->by_name);
        vector_clear(&loader->classes);
        vector_clear(&loader->strong_hidden_classes);
        loader->object = NULL;
        vector_push(&loader_husks, loader);
    }
    all_loaders.count = kept;
}

void unload_dead_classes(Context *context) {
    uint32_t kept = 0;
    FOR_EACH(Class, class, &all_classes) {
        if (class->mirror->marked) {
            all_classes.items[kept++] = class;
            continue;
        }
        if (verbose.classes) report("[class] unloaded %s", class_java_name(class));
        NOTIFY(class_unload, context, class);
        strip_class(class);
    }
    all_classes.count = kept;
    drop_dead_loaders();
}
