// Infers the kind of every slot before every instruction. That is what makes untagged frames safe:
// the interpreter trusts kinds, stack bounds, jump targets and the tags of the constants that
// instructions name, and checks only the classes of references, at run time. The collector and
// GetLocal* read the same table. jsr and ret, which javac does not emit, are refused.
#pragma once

#include "classfile/class_file.h"
#include "classfile/descriptor.h"

typedef struct SlotKinds SlotKinds;

// NULL, with the error filled in, if the method's code does not verify.
SlotKinds *verify_method(const ClassFile *file, const MethodInfo *method, ClassFileError *error);
void slot_kinds_free(SlotKinds *kinds);

// A Kind for each of max_locals + max_stack slots, the locals first; those above the top of the
// stack are KIND_NONE. NULL if no reachable instruction starts at pc.
const uint8_t *slot_kinds_at(const SlotKinds *kinds, uint32_t pc);
