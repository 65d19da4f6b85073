// Whether two class files have the same code for a method, wherever their constants lie.
#pragma once

#include "classfile/class_file.h"

// Both methods must verify, unless they have no code. Equivalent ones can share a frame: they also
// have the same handlers and the same numbers of locals and operands.
bool code_is_equivalent(const ClassFile *old_file, const Code *old_code, const ClassFile *new_file,
                        const Code *new_code);
