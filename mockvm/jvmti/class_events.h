// ClassFileLoadHook, ClassLoad and ClassPrepare.
#pragma once

#include "jvmti/environment.h"
#include "runtime/loader.h"

extern const Group class_events_group;

// A class file on its way through the environments' hooks.
typedef struct {
    Class *redefined; // NULL for a class that is being loaded
    Loader *loader;
    Symbol name; // may be NULL
    Bytes bytes;
    // What the environments that can retransform were given, if one of them replaced it; else empty.
    Bytes retransform_base;
} Transformation;

// A retransformation leaves out the environments that cannot retransform.
void send_class_file_load_hook(Thread *self, Transformation *class_file, bool is_retransformation);
