// Who calls through reflection, and whether the Java language lets that class use a member.
#pragma once

#include "runtime/context.h"

// The class of that frame or of the first caller of it that is not reflection itself. NULL if there
// is none, as when native code makes the call.
const Class *class_behind_reflection(const Frame *frame);
// `access` has the modifiers of a member of `owner`. `target` is the class of the object whose
// member is used, or NULL for a static member.
bool may_use_member(const Class *caller, const Class *owner, uint16_t access, const Class *target);
