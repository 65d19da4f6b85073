// Runs the verifier for a loaded class, and loads the classes that it asks about.
#pragma once

#include "runtime/context.h"

// The file is the class's current one, or one that is to replace it. It may run a loader's Java
// code. False with a VerifyError or a ClassFormatError pending, or with the failure of that
// loading.
bool verify_class(Context *context, Class *class, const ClassFile *file);
