// Each environment's tags. They do not keep their objects alive.
#pragma once

#include "jvmti/environment.h"

// 0 for an object that has none, and for NULL.
jlong tag_of(const Env *env, const Object *object);
// 0 takes the tag away.
void tag_set(Env *env, Object *object, jlong value);
