// The memory that JVMTI and JNI hand out.
//
// Native code gets a *guarded* copy of each block, with a fence of POISON behind it. A block that
// is given back is filled with POISON and held back for a while, so that a later write shows, a
// later read gives a value that is recognized, and malloc cannot give its address to another block.
#pragma once

#include "ledger.h"

enum { POISON = 0xDD };

static inline bool is_poison(const void *value) {
    return (uintptr_t)value == UINTPTR_MAX / UINT8_MAX * POISON;
}

// Replaces `*memory`, a result of a JVMTI function, by a guarded copy. It may be NULL.
void gives_block(AgentCall *call, jvmtiEnv *real, void *memory, size_t size);
void gives_text(AgentCall *call, jvmtiEnv *real, char **text);
// For Allocate, whose block has no contents to copy.
void gives_empty_block(AgentCall *call, jvmtiEnv *real, unsigned char **memory, size_t size);
// For a block whose size is not known.
void gives_unguarded_block(AgentCall *call, void *memory);
// From now on native code may have blocks that the validator has not seen.
void expect_unknown_blocks(void);

// The copy of what JNI has lent, which may be NULL.
void *gives_lent(AgentCall *call, Asset asset, const void *original, size_t size,
                 jboolean *is_copy);

// Each takes back what native code was given, and gives what the VM must get: NULL for nothing.
unsigned char *take_block(AgentCall *call, unsigned char *memory);
void *take_lent(AgentCall *call, Asset asset, const void *memory, jint mode);
// For the class file that a ClassFileLoadHook returns, which the VM deallocates.
unsigned char *take_class_file(AgentCall *call, unsigned char *memory, jint length);

// For a pointer that native code passes to the VM to read. False if it has been given back.
bool check_not_deallocated(AgentCall *call, const char *name, const void *memory);
// At the end: looks at the fences of the blocks that are out, and at the blocks that are held back.
void check_all_blocks(void);
