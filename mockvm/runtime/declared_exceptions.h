// A method's `throws` clause. Only reflection asks for it, so it is read from the class file's
// bytes on demand and not kept.
#pragma once

#include "runtime/class.h"

// The names of the classes, as Symbols. The caller clears the vector.
Vector declared_exceptions(const Method *method);
