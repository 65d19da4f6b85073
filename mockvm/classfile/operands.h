// The rules for instructions that need no data flow (JVMS 4.9.1).
#pragma once

#include "classfile/class_file.h"

// What is wrong with a whole instruction's operands, locals and jump targets aside, or NULL.
const char *operand_fault(const ClassFile *file, const uint8_t *code, uint32_t pc);
