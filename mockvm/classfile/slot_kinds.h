// Infers the kind of every slot before every instruction of a method, at its first call. That is
// what makes frames without tags safe: the interpreter trusts kinds, stack bounds, jump targets and
// the tags of the constants that instructions name. The collector and GetLocal* read the same
// table.
//
// This is not the JVM's verification, which is in verifier/. It runs on all code, the unverified
// code of the boot loader too, and refuses only what the interpreter could not run safely, such as
// jsr and ret. It knows nothing of classes, so the interpreter checks those at run time.
#pragma once

#include "classfile/class_file.h"
#include "classfile/descriptor.h"

typedef struct SlotKinds SlotKinds;

// NULL, with the error filled in, if the method's code is refused.
SlotKinds *infer_slot_kinds(const ClassFile *file, const MethodInfo *method, ClassFileError *error);
void slot_kinds_free(SlotKinds *kinds);

// A Kind for each of max_locals + max_stack slots, the locals first; those above the top of the
// stack are KIND_NONE. NULL if no reachable instruction starts at pc.
const uint8_t *slot_kinds_at(const SlotKinds *kinds, uint32_t pc);
