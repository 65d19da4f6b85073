#include "runtime/access.h"

#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/members.h"

#define ILLEGAL_ACCESS "java/lang/IllegalAccessError"

bool is_trusted(const Class *class) {
    return class->loader == &boot_loader || class->host;
}

bool check_class_access(Context *context, const Class *user, const Class *class) {
    while (class->component)
        class = class->component;
    if (class->access & ACC_PUBLIC || is_trusted(user) || in_same_package(user, class)) return true;
    throw_new(context, ILLEGAL_ACCESS, "%s cannot access the class %s", class_java_name(user),
              class_java_name(class));
    return false;
}

static Symbol nest_of(const Class *class) {
    const ClassFile *file = class->version->file;
    return file->nest_host ? file->nest_host : file->name;
}

// A class is believed about its nest, and a hidden class may have joined any in its package.
bool are_nestmates(const Class *user, const Class *owner) {
    return in_same_package(user, owner) && (user->hidden || nest_of(user) == nest_of(owner));
}

static bool can_access(const Class *user, const Class *owner, uint16_t access) {
    if (access & ACC_PUBLIC || user == owner || is_trusted(user)) return true;
    if (access & ACC_PRIVATE) return are_nestmates(user, owner);
    return in_same_package(user, owner) || (access & ACC_PROTECTED && is_assignable(user, owner));
}

bool check_member_access(Context *context, const Class *user, const Class *owner, uint16_t access,
                         Symbol name) {
    if (can_access(user, owner, access)) return true;
    throw_new(context, ILLEGAL_ACCESS, "%s cannot access %s.%s", class_java_name(user),
              class_java_name(owner), name);
    return false;
}

bool check_write_access(Context *context, const Method *user, const Field *field) {
    // Before Java 9, any method of a class could write its final fields.
    bool is_old_owner = field->class == user->class && user->version->file->major_version < JAVA_9;
    if (is_freely_written(user, field) || is_old_owner || is_trusted(user->class)) return true;
    throw_new(context, ILLEGAL_ACCESS, "%s cannot write the final field %s.%s", method_title(user),
              class_java_name(field->class), field->name);
    return false;
}
