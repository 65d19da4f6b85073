// Verification of class files (JVMS 4.10), which refuses the same code as HotSpot's.
//
// The verifier runs each method on types in place of values. Where paths join, a class of version
// 50 or later states the types in its StackMapTable, and one pass checks them (checking.c). For an
// older class, and for one of version 50 that fails that check, they are inferred (inference.c).
//
// Types are names. A class is loaded only when two different names must be compared, and agents see
// that loading. So the order of the checks matters, and it follows HotSpot's.
#pragma once

#include "classfile/class_file.h"

typedef struct Class Class;

// What the verifier needs to know of loaded classes.
typedef struct Hierarchy {
    const Class *self; // the class that is being verified
    // Loads a class as `self` would, and is false if that fails. It may succeed with NULL for a
    // class of which nothing can be known, and the verifier then assumes the best.
    bool (*load)(const struct Hierarchy *hierarchy, Symbol name, const Class **class);
    const Class *(*superclass)(const Class *class);
    const ClassFile *(*file)(const Class *class);
    // Whether the field or method, as `class` has or inherits it, is protected, and declared in
    // another run-time package than that of `self`.
    bool (*is_protected_from)(const Class *self, const Class *class, const Constant *member);
} Hierarchy;

// False, with the error filled in, if the code is refused or a class fails to load.
bool verify_class_file(const ClassFile *file, const Hierarchy *hierarchy, ClassFileError *error);
