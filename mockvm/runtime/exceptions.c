#include "runtime/exceptions.h"

#include "runtime/backtrace.h"
#include "runtime/calls.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "util/report.h"

Object *take_exception(Context *context) {
    Object *exception = context->exception;
    context->exception = NULL;
    return exception;
}

// Takes the message over.
static void raise_exception(Context *context, const char *name, char *message, Object *cause) {
    if (!library.frames) fatal("cannot start: %s: %s", name, message ? message : "");
    HOLD(context, cause);
    context->exception = NULL;
    Object *exception = new_object(library_class(context, name));
    field_value(library.detail_message, exception)->ref =
        message ? string_from_text(message) : NULL;
    field_value(library.cause, exception)->ref = cause ? cause : exception;
    field_value(library.frames, exception)->ref = backtrace_capture(context->top);
    context->exception = exception;
    free(message);
}

void throw_new(Context *context, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_exception(context, name, format ? text_vformat(format, arguments) : NULL, NULL);
    va_end(arguments);
}

void throw_wrapped(Context *context, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_exception(context, name, format ? text_vformat(format, arguments) : NULL,
                    context->exception);
    va_end(arguments);
}

void throw_null_pointer(Context *context) {
    throw_new(context, "java/lang/NullPointerException", NULL);
}

void throw_index_out_of_bounds(Context *context, int32_t index, int32_t length) {
    throw_new(context, "java/lang/ArrayIndexOutOfBoundsException",
              "Index %d out of bounds for length %d", index, length);
}

void throw_class_file_error(Context *context, const char *class_name, const ClassFileError *error) {
    static const char *const NAMES[] = {
        [CLASS_FILE_MALFORMED] = "java/lang/ClassFormatError",
        [CLASS_FILE_UNSUPPORTED_VERSION] = "java/lang/UnsupportedClassVersionError",
        [CLASS_FILE_UNVERIFIABLE] = "java/lang/VerifyError",
    };
    throw_new(context, NAMES[error->kind], "%s: %s", class_name ? class_name : "a class",
              error->message);
}

bool exception_is(Context *context, const char *name) {
    if (!context->exception) return false;
    for (const Class *class = context->exception->class; class; class = class->super) {
        if (strcmp(class->name, name) == 0) return true;
    }
    return false;
}

void print_exception(Context *context) {
    Object *exception = take_exception(context);
    if (!exception) return;
    Symbol name = class_java_name(exception->class);
    call_virtual(context, library_method(library.throwable, "printStackTrace", "()V"),
                 &REF_VALUE(exception));
    if (take_exception(context)) report("%s was thrown, and cannot be printed", name);
}
