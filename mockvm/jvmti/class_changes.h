// Which new class files RedefineClasses and RetransformClasses accept.
#pragma once

#include "jvmti/environment.h"

// Reads the bytes, holds them against the class's current version, and verifies them, which may
// load classes. On success the caller owns the file.
jvmtiError read_replacement(Class *class, const Bytes *bytes, ClassFile **file);
