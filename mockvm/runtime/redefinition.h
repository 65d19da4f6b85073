// Giving a class a new version while its methods may be running.
#pragma once

#include "runtime/context.h"

// The file must verify, and must have the class's own supertypes, fields and methods.
typedef struct {
    Class *class;
    ClassFile *file;
    Bytes retransform_base; // as in Version
} Redefinition;

// Each class takes its file and its bytes over. Each Method keeps its id and gets the new code;
// frames of `contexts` whose code has changed go on in an obsolete copy. No method of the classes
// may hold a breakpoint.
void redefine_classes(const Redefinition *redefinitions, size_t count, const Vector *contexts);
