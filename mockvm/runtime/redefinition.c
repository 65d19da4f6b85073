#include "runtime/redefinition.h"

#include "classfile/equivalence.h"
#include "runtime/members.h"

// From each Method of those classes to a Vector of its frames. One pass over the stacks serves any
// number of classes and methods.
static Map find_frames(const Redefinition *redefinitions, size_t count, const Vector *contexts) {
    Map classes = {0}, frames = {0};
    for (size_t i = 0; i < count; i++)
        map_put(&classes, redefinitions[i].class, redefinitions[i].class);
    FOR_EACH(Context, context, contexts) {
        for (Frame *frame = context->top; frame; frame = frame->caller) {
            if (!map_get(&classes, frame->method->class)) continue;
            if (!map_get(&frames, frame->method)) map_put(&frames, frame->method, NEW(Vector));
            vector_push(map_get(&frames, frame->method), frame);
        }
    }
    map_clear(&classes);
    return frames;
}

static void move_frames_to_obsolete_copy(Method *method, Vector *frames) {
    if (!frames || !frames->count) return;
    Method *copy = method_create(method->version, method->info);
    copy->obsolete = true;
    vector_push(&method->class->obsolete_methods, copy);
    method_kinds(copy, NULL);
    for (Frame *frame; (frame = vector_pop(frames));)
        frame->method = copy;
}

static void redefine_method(Method *method, Version *version, const MethodInfo *info,
                            Vector *frames) {
    // A method gets its kinds at its first call.
    bool has_run = method->kinds != NULL;
    if (has_run &&
        !code_is_equivalent(method->version->file, method->code, version->file, info->code))
        move_frames_to_obsolete_copy(method, frames);
    if (has_run) slot_kinds_free(method->kinds);
    method_define(method, version, info);
    // The frames that stay need their kinds at the next collection.
    if (has_run) method_kinds(method, NULL);
}

static void redefine_class(Class *class, ClassFile *file, const Map *frames) {
    Version *version = class_add_version(class, file);
    Vector in_new_order = {0};
    for (uint16_t i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        Method *method = declared_method(class, info->name, info->descriptor);
        redefine_method(method, version, info, map_get(frames, method));
        vector_push(&in_new_order, method);
    }
    vector_clear(&class->methods);
    class->methods = in_new_order;
}

void redefine_classes(const Redefinition *redefinitions, size_t count, const Vector *contexts) {
    Map frames = find_frames(redefinitions, count, contexts);
    for (const Redefinition *each = redefinitions; each < redefinitions + count; each++) {
        redefine_class(each->class, each->file, &frames);
        each->class->version->retransform_base = each->retransform_base;
    }
    FOR_EACH_ENTRY(entry, &frames) {
        vector_clear(entry->value);
        free(entry->value);
    }
    map_clear(&frames);
}
