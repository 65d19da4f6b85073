// Java code that a JVMTI function runs. An exception that it throws is dropped and gives INTERNAL.
#pragma once

#include "jvmti/environment.h"

// Initializes the method's class first. `result` may be NULL.
jvmtiError upcall(Method *method, const Value *arguments, Value *result);
jvmtiError initialize_for_agent(Class *class);
