// Giving a class a new version while its methods may be running.
#pragma once

#include "runtime/context.h"

// The file must verify, and must have the class's own supertypes, fields and methods. The class
// takes it over. Each Method keeps its id and gets the new code; frames of `contexts` whose code
// has changed go on in an obsolete copy. No method of the class may hold a breakpoint.
void class_redefine(Class *class, ClassFile *file, const Vector *contexts);
