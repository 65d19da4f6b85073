// The rules for the references that native code passes to the VM.
//
// Native code gets the VM's own handles, because it may pass them on where the validator does not
// look. For the same reason it may have some that the validator has not seen, so the VM is asked
// before a reference is called bad.
#pragma once

#include "types.h"

typedef enum { MAY_BE_NULL, NOT_NULL } Nullness;

// True if it is a good reference to an object of that type, which the validator may ask about.
bool check_reference(AgentCall *call, const char *name, jobject reference, ObjectType type,
                     Nullness nullness);
// The same for a class that is no primitive type.
bool check_object_class(AgentCall *call, const char *name, jclass class);
void gives_global(AgentCall *call, jobject reference, jobjectRefType kind);
// Before the VM deletes it.
void check_deletion(AgentCall *call, jobject reference, jobjectRefType kind);
