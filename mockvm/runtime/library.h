// The parts of the class library that the VM knows by name. One that is missing is fatal.
#pragma once

#include "runtime/class.h"

#define OBJECT_TYPE "Ljava/lang/Object;"
#define STRING_TYPE "Ljava/lang/String;"
#define CLASS_TYPE "Ljava/lang/Class;"
#define LOADER_TYPE "Ljava/lang/ClassLoader;"
#define MODULE_TYPE "Ljava/lang/Module;"
#define GROUP_TYPE "Ljava/lang/ThreadGroup;"

typedef struct {
    Class *object, *class, *string, *throwable, *thread, *virtual_thread, *thread_group;
    Class *class_loader, *cloneable, *serializable, *weak_reference;
    Field *string_value, *class_loader_field, *component_type, *protection_domain, *referent;
    Field *signers;
    Field *detail_message, *cause, *frames;
    Field *thread_id, *thread_name, *thread_priority, *thread_daemon, *thread_group_field;
    Field *thread_context_loader, *thread_interrupted;
} Library;

extern Library library;

// Loads the classes above, and runs no Java code.
void library_load(Context *context);

// Loaded and prepared, but not initialized.
NEVER_NULL Class *library_class(Context *context, const char *name);
NEVER_NULL Field *library_field(const Class *class, const char *name, const char *descriptor);
NEVER_NULL Method *library_method(const Class *class, const char *name, const char *descriptor);
// The loader of the class path. NULL if its initializer throws.
Loader *application_loader(Context *context);
