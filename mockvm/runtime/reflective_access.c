#include "runtime/reflective_access.h"

#include "runtime/access.h"
#include "runtime/loader.h"
#include "runtime/members.h"

static bool is_reflection(const Method *method) {
    static const char package[] = "java/lang/reflect/";
    const Class *class = method->class;
    if (class->loader != &boot_loader) return false;
    return strncmp(class->name, package, sizeof package - 1) == 0 ||
           (strcmp(class->name, "java/lang/Class") == 0 &&
            strcmp(method->name, "newInstance") == 0);
}

const Class *class_behind_reflection(const Frame *frame) {
    while (frame && is_reflection(frame->method))
        frame = frame->caller;
    const Class *class = frame ? frame->method->class : NULL;
    // A method reference runs in a class that the VM wrote, with the rights of the one that has it.
    return class && class->host ? class->host : class;
}

static bool is_in_library(const Class *class) {
    return class->loader == &boot_loader &&
           (strncmp(class->name, "java/", 5) == 0 || strncmp(class->name, "jdk/", 4) == 0);
}

bool may_use_member(const Class *caller, const Class *owner, uint16_t access, const Class *target) {
    // The library makes enum constants and service providers for programs. A hidden class may be a
    // nestmate of the class that defined it, and the mock does not record which that was.
    if (!caller || caller->hidden || is_in_library(caller)) return true;
    if (in_same_package(caller, owner))
        return !(access & ACC_PRIVATE) || are_nestmates(caller, owner);
    if (!(owner->access & ACC_PUBLIC)) return false;
    if (access & ACC_PUBLIC) return true;
    return (access & ACC_PROTECTED) && is_assignable(caller, owner) &&
           (!target || is_assignable(target, caller));
}
