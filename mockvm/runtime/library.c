#include "runtime/library.h"

#include "runtime/loader.h"
#include "runtime/members.h"
#include "util/report.h"

Library library;

Class *library_class(Context *context, const char *name) {
    Class *class = load_from_path(context, &boot_loader, &boot_class_path, symbol(name));
    if (!class) fatal("cannot load %s from the class library", name);
    link_class(context, class);
    return class;
}

Field *library_field(const Class *class, const char *name, const char *descriptor) {
    Field *field = find_field(class, symbol(name), symbol(descriptor));
    if (!field) fatal("the class library lacks the field %s.%s", class->name, name);
    return field;
}

Method *library_method(const Class *class, const char *name, const char *descriptor) {
    Method *method = find_method(class, symbol(name), symbol(descriptor));
    if (!method) fatal("the class library lacks the method %s.%s%s", class->name, name, descriptor);
    return method;
}

Loader *application_loader(Context *context) {
    Class *class = library_class(context, "jdk/internal/loader/AppClassLoader");
    if (!initialize_class(context, class)) return NULL;
    return loader_of(static_value(library_field(class, "INSTANCE", class->signature))->ref);
}

static void load_thread_classes(Context *context) {
    Class *thread = library.thread = library_class(context, "java/lang/Thread");
    library.virtual_thread = library_class(context, "java/lang/VirtualThread");
    library.thread_group = library_class(context, "java/lang/ThreadGroup");
    library.thread_id = library_field(thread, "tid", "J");
    library.thread_name = library_field(thread, "name", STRING_TYPE);
    library.thread_priority = library_field(thread, "priority", "I");
    library.thread_daemon = library_field(thread, "daemon", "Z");
    library.thread_group_field = library_field(thread, "group", library.thread_group->signature);
    library.thread_context_loader = library_field(thread, "contextClassLoader", LOADER_TYPE);
    library.thread_interrupted = library_field(thread, "interrupted", "Z");
}

// A carrier or an attached thread runs Java code to build its own Thread object, and no event can
// be sent on it until then. The classes that it needs are loaded now, so that agents miss none.
static void load_classes_for_new_threads(Context *context) {
    static const char *const names[] = {"java/lang/StringBuilder",
                                        "java/lang/Long",
                                        "java/lang/Math",
                                        "java/lang/System",
                                        "java/io/PrintStream",
                                        "jdk/internal/vm/StandardStream",
                                        "jdk/internal/vm/CarrierThread"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        library_class(context, names[i]);
}

void library_load(Context *context) {
    library.object = library_class(context, "java/lang/Object");
    library.cloneable = library_class(context, "java/lang/Cloneable");
    library.serializable = library_class(context, "java/io/Serializable");
    Class *class = library_class(context, "java/lang/Class");
    library.class_loader_field = library_field(class, "classLoader", LOADER_TYPE);
    library.component_type = library_field(class, "componentType", class->signature);
    library.protection_domain =
        library_field(class, "protectionDomain", "Ljava/security/ProtectionDomain;");
    library.signers = library_field(class, "signers", "[Ljava/lang/Object;");
    library.class = class;
    class_create_early_mirrors();
    // A JVM has these from its start, and agents find them among the loaded classes.
    for (const char *type = "ZBCSIJFD"; *type; type++)
        array_class_of(primitive_class(*type));

    library.string = library_class(context, "java/lang/String");
    library.string_value = library_field(library.string, "value", "[C");
    library.throwable = library_class(context, "java/lang/Throwable");
    library.detail_message = library_field(library.throwable, "detailMessage", STRING_TYPE);
    library.cause = library_field(library.throwable, "cause", library.throwable->signature);
    library.frames = library_field(library.throwable, "frames", "[J");
    library.class_loader = library_class(context, "java/lang/ClassLoader");
    library.weak_reference = library_class(context, "java/lang/ref/WeakReference");
    library.referent = library_field(library.weak_reference, "referent", library.object->signature);
    load_thread_classes(context);
    load_classes_for_new_threads(context);
}
