#include "runtime/verification.h"

#include "runtime/exceptions.h"
#include "runtime/library_gaps.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "verifier/verifier.h"

typedef struct {
    Hierarchy hierarchy;
    Context *context;
} Verification;

// A class must not be refused because code that may never run names a class that only a JDK has.
// The interpreter checks the class of each reference anyway when it relies on it.
static bool load(const Hierarchy *hierarchy, Symbol name, const Class **class) {
    Context *context = ((const Verification *)hierarchy)->context;
    *class = load_class(context, hierarchy->self->loader, name);
    if (!*class && is_failure_for_jdk_class(context)) take_exception(context);
    return !context->exception;
}

static const Class *superclass(const Class *class) {
    return class->super;
}

static const ClassFile *file_of(const Class *class) {
    return class->version->file;
}

static bool is_protected_from(const Class *self, const Class *class, const Constant *member) {
    if (member->tag == CONSTANT_FIELD) {
        const Field *field = find_field(class, member->name, member->descriptor);
        return field && field->access & ACC_PROTECTED && !in_same_package(self, field->class);
    }
    // Unlike linking, HotSpot's verifier also looks for a constructor in the superclasses.
    for (; class; class = class->super) {
        const Method *method = declared_method(class, member->name, member->descriptor);
        if (method) return method->access & ACC_PROTECTED && !in_same_package(self, class);
    }
    return false;
}

bool verify_class(Context *context, Class *class, const ClassFile *file) {
    Object *mirror = class->mirror;
    HOLD(context, mirror);
    Verification verification = {{class, load, superclass, file_of, is_protected_from}, context};
    ClassFileError error;
    if (verify_class_file(file, &verification.hierarchy, &error)) return true;
    if (!context->exception) throw_class_file_error(context, class_java_name(class), &error);
    return false;
}
