#include "runtime/intrinsics.h"

#include "runtime/exceptions.h"
#include "runtime/loader.h"

static const IntrinsicEntry *const OWN_TABLES[] = {
    object_intrinsics,     class_intrinsics,     number_intrinsics, system_intrinsics,
    reflection_intrinsics, backtrace_intrinsics, module_intrinsics};
static Vector registered_tables;

void register_intrinsics(const IntrinsicEntry *table) {
    vector_push(&registered_tables, (void *)table);
}

static Intrinsic *find_in(const IntrinsicEntry *entry, const Method *method) {
    for (; entry->function; entry++) {
        if (strcmp(entry->method_name, method->name) == 0 &&
            strcmp(entry->class_name, method->class->name) == 0)
            break;
    }
    return entry->function;
}

Intrinsic *find_intrinsic(const Method *method) {
    if (method->class->loader != &boot_loader) return NULL;
    Intrinsic *found = NULL;
    for (size_t i = 0; i < COUNT_OF(OWN_TABLES) && !found; i++)
        found = find_in(OWN_TABLES[i], method);
    FOR_EACH(const IntrinsicEntry, table, &registered_tables) {
        if (!found) found = find_in(table, method);
    }
    return found;
}

bool require_instance(Context *context, const Object *object, const Class *class) {
    if (is_instance(object, class)) return true;
    if (object) {
        throw_new(context, "java/lang/VerifyError", "%s is no %s", class_java_name(object->class),
                  class_java_name(class));
    } else {
        throw_null_pointer(context);
    }
    return false;
}
