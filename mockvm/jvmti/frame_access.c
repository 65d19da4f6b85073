#include "jvmti/frame_access.h"

#include "runtime/loader.h"

enum { DECLINING_SINCE_VERSION = 26 };

jvmtiError require_still(const Thread *thread) {
    bool still = thread->suspended || thread == thread_current();
    return still ? JVMTI_ERROR_NONE : JVMTI_ERROR_THREAD_NOT_SUSPENDED;
}

jvmtiError get_still_thread(jthread reference, Thread **thread) {
    TRY(get_live_thread(reference, thread));
    return require_still(*thread);
}

jvmtiError get_frame(const Thread *thread, jint depth, Frame **frame) {
    if (depth < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    *frame = context_frame(&thread->context, depth);
    return *frame ? JVMTI_ERROR_NONE : JVMTI_ERROR_NO_MORE_FRAMES;
}

jvmtiError get_java_frame(const Thread *thread, jint depth, Frame **frame) {
    TRY(get_frame(thread, depth, frame));
    return (*frame)->method->code ? JVMTI_ERROR_NONE : JVMTI_ERROR_OPAQUE_FRAME;
}

jvmtiError get_frame_for(FrameUse use, const Thread *thread, jint depth, Frame **frame) {
    TRY(get_java_frame(thread, depth, frame));
    bool declines = settings.spec_version >= DECLINING_SINCE_VERSION &&
                    settings.choices.frames_declined == (int)use;
    return declines ? JVMTI_ERROR_OPAQUE_FRAME : JVMTI_ERROR_NONE;
}

jvmtiError require_reach(Reach reach, const Thread *thread, jint depth) {
    // The limits come from stacks that can leave their carrier, which a bound thread's cannot.
    bool reaches = !thread->is_virtual || thread_is_bound(thread) || reach == REACH_ALWAYS ||
                   (reach == REACH_MOUNTED && thread->mount == MOUNTED) ||
                   (reach == REACH_MOUNTED_TOP && thread->mount == MOUNTED && depth == 0) ||
                   (reach == REACH_AT_EVENT && thread->at_event && depth == 0);
    return reaches ? JVMTI_ERROR_NONE : JVMTI_ERROR_OPAQUE_FRAME;
}

jvmtiError get_frame_to_leave(const Thread *thread, Reach reach, Frame **frame) {
    TRY(get_java_frame(thread, 0, frame));
    if (settings.choices.all_frames_opaque) return JVMTI_ERROR_OPAQUE_FRAME;
    if (thread->context.request != REQUEST_NONE) return JVMTI_ERROR_OPAQUE_FRAME;
    bool is_blocked = thread->wait.activity == ACTIVITY_ENTERING;
    if (is_blocked && settings.choices.blocked_frame_opaque) return JVMTI_ERROR_OPAQUE_FRAME;
    return require_reach(reach, thread, 0);
}

jvmtiError get_reference_value(jobject reference, Value *value) {
    *value = REF_VALUE(dereference(reference));
    // A weak reference that was cleared stands for null.
    bool valid = !reference || reference_type(reference) != JNIInvalidRefType;
    return valid ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_OBJECT;
}

static bool has_supertype_named(const Class *class, const char *type) {
    for (; *type == '[' && class->component; type++)
        class = class->component;
    FOR_EACH(Class, interface, &class->all_interfaces)
    if (strcmp(interface->signature, type) == 0) return true;
    for (; class; class = class->super)
        if (strcmp(class->signature, type) == 0) return true;
    return false;
}

bool fits_type(const Object *object, const char *type, const Method *method) {
    if (!object) return true;
    Class *declared = find_loaded_class(method->class->loader, descriptor_class_name(type));
    // A type that the method's loader has not been asked for yet is known only by its name.
    return declared ? is_instance(object, declared) : has_supertype_named(object->class, type);
}
