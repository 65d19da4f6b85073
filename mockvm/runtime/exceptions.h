// Exceptions that the VM raises. They are built without running Java code.
#pragma once

#include "runtime/context.h"

// Replaces any pending exception. `name` is as in "java/lang/Error"; a NULL format is no message.
PRINTF(3) void throw_new(Context *context, const char *name, const char *format, ...);
// The same, with the pending exception as the cause.
PRINTF(3) void throw_wrapped(Context *context, const char *name, const char *format, ...);
void throw_null_pointer(Context *context);
void throw_index_out_of_bounds(Context *context, int32_t index, int32_t length);
void throw_class_file_error(Context *context, const char *class_name, const ClassFileError *error);

// Clears the pending exception, and returns it.
Object *take_exception(Context *context);
// Whether the pending exception is an instance of a class of the library.
bool exception_is(Context *context, const char *name);
// Clears the pending exception, and prints it with its stack trace on stderr.
void print_exception(Context *context);
