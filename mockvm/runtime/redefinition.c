#include "runtime/redefinition.h"

#include "classfile/equivalence.h"
#include "runtime/members.h"

static void move_frames_to_obsolete_copy(Method *method, const Vector *contexts) {
    Method *copy = NULL;
    FOR_EACH(Context, context, contexts) {
        for (Frame *frame = context->top; frame; frame = frame->caller) {
            if (frame->method != method) continue;
            if (!copy) {
                copy = method_create(method->version, method->info);
                copy->obsolete = true;
                vector_push(&method->class->obsolete_methods, copy);
                method_kinds(copy, NULL);
            }
            frame->method = copy;
        }
    }
}

static void redefine_method(Method *method, Version *version, const MethodInfo *info,
                            const Vector *contexts) {
    // A method gets its kinds at its first call.
    bool has_run = method->kinds != NULL;
    if (has_run &&
        !code_is_equivalent(method->version->file, method->code, version->file, info->code))
        move_frames_to_obsolete_copy(method, contexts);
    if (has_run) slot_kinds_free(method->kinds);
    method_define(method, version, info);
    // The frames that stay need their kinds at the next collection.
    if (has_run) method_kinds(method, NULL);
}

void class_redefine(Class *class, ClassFile *file, const Vector *contexts) {
    Version *version = class_add_version(class, file);
    Vector in_new_order = {0};
    for (uint16_t i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        Method *method = declared_method(class, info->name, info->descriptor);
        redefine_method(method, version, info, contexts);
        vector_push(&in_new_order, method);
    }
    vector_clear(&class->methods);
    class->methods = in_new_order;
}
