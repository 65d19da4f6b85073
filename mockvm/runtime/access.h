// Access control (JVMS 5.4.4), for the instructions of classes that are not trusted. Each check
// throws IllegalAccessError, and is then false. Modules are not considered.
#pragma once

#include "runtime/context.h"

// As on HotSpot, the boot loader's classes are not verified. Nor are those that the VM wrote for
// call sites, which stand in for method handles and so may reach whatever their host can.
bool is_trusted(const Class *class);
bool are_nestmates(const Class *user, const Class *owner);

bool check_class_access(Context *context, const Class *user, const Class *class);
bool check_member_access(Context *context, const Class *user, const Class *owner, uint16_t access,
                         Symbol name);
// For putfield and putstatic.
bool check_write_access(Context *context, const Method *user, const Field *field);

// Whether the field can be written without that check.
static inline bool is_freely_written(const Method *user, const Field *field) {
    return !(field->access & ACC_FINAL) ||
           (field->class == user->class && user->name[0] == '<' &&
            !(field->access & ACC_STATIC) == !(user->access & ACC_STATIC));
}
