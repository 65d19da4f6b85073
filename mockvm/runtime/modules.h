// The modules: java.base, and an unnamed one for each loader. What they read, export, open, use and
// provide is kept by java.lang.Module.
#pragma once

#include "runtime/loader.h"

// Whether the class library has a class in the package, whose name has slashes.
bool base_module_has_package(const char *package);
// Makes the class's module read the unnamed modules of the boot and the application loader.
void module_note_transformed(const Loader *loader, Symbol class_name);

Class *module_class(Context *context);
// These initialize java.lang.Module, and fail by throwing.
Object *base_module(Context *context);
Object *unnamed_module(Context *context, const Loader *loader);
