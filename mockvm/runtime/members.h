// Finding fields and methods (JVMS 5.4.3 and 5.4.6). A search that fails gives NULL and throws
// nothing. access.h has the access checks.
#pragma once

#include "runtime/class.h"

Field *declared_field(const Class *class, Symbol name, Symbol descriptor);
Method *declared_method(const Class *class, Symbol name, Symbol descriptor);
// Inherited ones too.
Field *find_field(const Class *class, Symbol name, Symbol descriptor);
Method *find_method(const Class *class, Symbol name, Symbol descriptor);

// Whether they have the same package and the same loader.
bool in_same_package(const Class *class, const Class *other);
bool is_in_package_of(const Loader *loader, Symbol class_name, const Class *other);
// A final method of a superclass that the file, which is not a class yet, would override.
const Method *overridden_final_method(const ClassFile *file, const Loader *loader,
                                      const Class *super);

// The method that a virtual call runs. Throws unless there is exactly one, with a body.
Method *select_method(Context *context, Class *receiver, Method *resolved);

// NULL for a number that is no id, and for a member of a class that has been unloaded.
Method *loaded_method(uint32_t id);
Field *loaded_field(uint32_t id);

// Adds a method to all_methods, and not to its class's list.
Method *method_create(Version *version, const MethodInfo *info);
// Once a class has its methods. It makes searching a long list of them quick.
void index_methods(Class *class);
// Gives a method the code of another version.
void method_define(Method *method, Version *version, const MethodInfo *info);
// Infers them at their first need. NULL, with the error if it is wanted, if the code is refused.
const SlotKinds *method_kinds(Method *method, ClassFileError *error);
// "java.lang.Object.wait(J)V", for messages.
Symbol method_title(const Method *method);

static inline Value *static_value(const Field *field) {
    return &field->class->statics[field->slot];
}

// Ignores the holder if the field is static.
static inline Value *field_value(const Field *field, Object *holder) {
    return field->access & ACC_STATIC ? static_value(field) : &holder->fields[field->slot];
}
