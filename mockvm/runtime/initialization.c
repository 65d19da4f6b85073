// Linking and initializing classes (JVMS 5.4 and 5.5).
#include "runtime/access.h"
#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/resolve.h"
#include "runtime/verification.h"

// A class that is refused stays as it was, and is verified again at its next use.
bool link_class(Context *context, Class *class) {
    if (class->state != CLASS_LOADED) return true;
    if (class->super && !link_class(context, class->super)) return false;
    FOR_EACH(Class, interface, &class->interfaces) {
        if (!link_class(context, interface)) return false;
    }
    // An event or a loader's code may have linked it meanwhile, on this thread or another.
    if (class->state == CLASS_LOADED && !is_trusted(class) &&
        !verify_class(context, class, class->version->file)) {
        return false;
    }
    if (class->state != CLASS_LOADED) return true;
    class->state = CLASS_PREPARED;
    NOTIFY(class_prepare, context, class);
    return true;
}

static void set_constant_fields(Context *context, Class *class) {
    const ClassFile *file = class->version->file;
    for (const FieldInfo *info = file->fields; info < file->fields + file->field_count; info++) {
        if (!info->constant_value || !(info->access & ACC_STATIC)) continue;
        const Field *field = declared_field(class, info->name, info->descriptor);
        Value value = resolve_constant(context, class->version, info->constant_value);
        *static_value(field) = value_narrow(value, field->type);
    }
}

static bool has_default_method(const Class *interface) {
    FOR_EACH(Method, method, &interface->methods) {
        if (!(method->access & (ACC_ABSTRACT | ACC_STATIC))) return true;
    }
    return false;
}

static bool initialize_interfaces(Context *context, const Class *class) {
    FOR_EACH(Class, interface, &class->interfaces) {
        if (!initialize_interfaces(context, interface)) return false;
        if (has_default_method(interface) && !initialize_class(context, interface)) return false;
    }
    return true;
}

static void run_initializers(Context *context, Class *class) {
    set_constant_fields(context, class);
    if (!is_interface(class) && class->super) {
        if (!initialize_class(context, class->super) || !initialize_interfaces(context, class))
            return;
    }
    Method *initializer = declared_method(class, symbol("<clinit>"), symbol("()V"));
    if (initializer) call_method(context, initializer, NULL);
    if (context->exception && !exception_is(context, "java/lang/Error")) {
        throw_wrapped(context, "java/lang/ExceptionInInitializerError", NULL);
    }
}

bool initialize_class_slowly(Context *context, Class *class) {
    if (!link_class(context, class)) return false;
    while (class->state == CLASS_INITIALIZING && class->initializer != context) {
        vm_hooks.await_initializer(context, class);
    }
    if (class->state == CLASS_FAILED) {
        throw_new(context, "java/lang/NoClassDefFoundError", "Could not initialize class %s",
                  class_java_name(class));
        return false;
    }
    if (class->state != CLASS_PREPARED) return true;
    class->state = CLASS_INITIALIZING;
    class->initializer = context;
    run_initializers(context, class);
    class->state = context->exception ? CLASS_FAILED : CLASS_INITIALIZED;
    class->initializer = NULL;
    vm_hooks.initializer_ended(class);
    return !context->exception;
}
