// A frame is kept as its method's id above its line. A pc would be wrong after a redefinition.
#include "runtime/backtrace.h"

#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/intrinsics.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"

enum { MAX_FRAMES = 1024, NATIVE_LINE = -2 };

Object *backtrace_capture(const Frame *top) {
    int32_t count = 0;
    for (const Frame *frame = top; frame && count < MAX_FRAMES; frame = frame->caller) {
        count += !frame->method->class->hidden;
    }
    Object *trace = new_array(array_class_of(primitive_class('J')), count);
    int32_t filled = 0;
    for (const Frame *frame = top; frame && filled < count; frame = frame->caller) {
        const Method *method = frame->method;
        if (method->class->hidden) continue;
        int line = method->code ? code_line_at(method->code, frame->pc) : NATIVE_LINE;
        ELEMENTS(uint64_t, trace)[filled++] = (uint64_t)method->id << 32 | (uint32_t)line;
    }
    return trace;
}

static const Frame *skip_methods_of(const Frame *frame, const Object *throwable, Symbol name) {
    while (frame && frame->method->name == name && is_instance(throwable, frame->method->class)) {
        frame = frame->caller;
    }
    return frame;
}

// The trace starts where the throwable was made.
static Value capture_frames(Context *context, Value *arguments) {
    const Object *throwable = arguments[0].ref;
    const Frame *frame =
        skip_methods_of(context->top->caller, throwable, symbol("fillInStackTrace"));
    return REF_VALUE(backtrace_capture(skip_methods_of(frame, throwable, symbol("<init>"))));
}

static void set_text(Object *element, const char *field_name, const char *text) {
    const Field *field = library_field(element->class, field_name, STRING_TYPE);
    field_value(field, element)->ref = text ? string_from_text(text) : NULL;
}

static Symbol source_file_of(const Method *method) {
    const Class *class = method->class;
    return class->unloaded ? class->last_source_file : method->version->file->source_file;
}

static Object *new_element(Class *class, const Method *method, int32_t line) {
    Object *element = new_object(class);
    set_text(element, "declaringClass", class_java_name(method->class));
    set_text(element, "methodName", method->name);
    set_text(element, "fileName", source_file_of(method));
    field_value(library_field(class, "lineNumber", "I"), element)->i = line;
    return element;
}

static Value describe(Context *context, Value *arguments) {
    const Object *trace = arguments[0].ref;
    if (!require_instance(context, trace, array_class_of(primitive_class('J')))) return VOID_VALUE;
    Class *class = context->top->method->class;
    Object *elements = new_array(array_class_of(class), trace->length);
    for (int32_t i = 0; i < trace->length; i++) {
        uint64_t frame = ELEMENTS(const uint64_t, trace)[i];
        if (frame >> 32 >= all_methods.count) {
            throw_new(context, "java/lang/InternalError", "the stack trace has been overwritten");
            return VOID_VALUE;
        }
        elements->fields[i].ref =
            new_element(class, all_methods.items[frame >> 32], (int32_t)frame);
    }
    return REF_VALUE(elements);
}

const IntrinsicEntry backtrace_intrinsics[] = {
    {"java/lang/Throwable", "captureFrames", capture_frames},
    {"java/lang/StackTraceElement", "describe", describe},
    {0},
};
