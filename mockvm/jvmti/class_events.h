// ClassFileLoadHook, ClassLoad and ClassPrepare.
#pragma once

#include "jvmti/environment.h"
#include "runtime/hooks.h"

// A retransformation leaves out the environments that cannot retransform.
void send_class_file_load_hook(Thread *self, Transformation *class_file, bool is_retransformation);
