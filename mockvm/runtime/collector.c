// Mark and sweep, with the world stopped.
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "runtime/unloading.h"
#include "runtime/witness.h"
#include "sched/sched.h"
#include "util/pool.h"
#include "util/report.h"

uint64_t collection_count;
Object *cleaner_thread;

static Vector unscanned, weak_references;

void mark_object(Object *object) {
    if (!object || object->marked) return;
    object->marked = true;
    vector_push(&unscanned, object);
}

static void mark_slots(const Frame *frame) {
    const Method *method = frame->method;
    const uint8_t *kinds = method->code ? slot_kinds_at(method->kinds, frame->pc) : NULL;
    INVARIANT(kinds || !method->code, "a frame stands at an instruction that can be reached");
    for (int slot = frame_slot_count(frame); slot-- > 0;) {
        if ((kinds ? kinds[slot] : frame_slot_kind(frame, slot)) == KIND_REFERENCE)
            mark_object(frame->slots[slot].ref);
    }
}

void mark_context(Context *context) {
    mark_object(context->exception);
    mark_object(context->reported);
    mark_object(context->stop);
    for (const Held *held = context->held; held; held = held->next)
        mark_object(*held->variable);
    for (const Frame *frame = context->top; frame; frame = frame->caller) {
        mark_object(frame->method->class->mirror);
        mark_object(frame->lock);
        mark_slots(frame);
        bool returns_early =
            context->request == REQUEST_RETURN && context->request_depth == frame->depth;
        if (returns_early && frame->method->result_kind == KIND_REFERENCE)
            mark_object(context->early_result.ref);
    }
}

static void mark_roots(void) {
    mark_permanent_classes();
    for_each_interned_string(mark_object);
    mark_object(cleaner_thread);
    vm_hooks.mark_threads();
    if (vm_hooks.mark_references) vm_hooks.mark_references();
}

static void scan(Object *object) {
    mark_object(object->class->mirror);
    mark_attachment(object);
    if (object->class->element_type == 'L') {
        for (int32_t i = 0; i < object->length; i++)
            mark_object(object->fields[i].ref);
    }
    FOR_EACH(Field, field, &object->class->reference_fields) {
        if (field == library.referent && is_instance(object, library.weak_reference)) {
            vector_push(&weak_references, object);
        } else {
            mark_object(object->fields[field->slot].ref);
        }
    }
}

static void mark_reachable(void) {
    mark_roots();
    for (Object *object; (object = vector_pop(&unscanned));)
        scan(object);
}

Vector reachable_classes(void) {
    Vector classes = {0};
    mark_reachable();
    FOR_EACH(Class, class, &all_classes) {
        if (class->mirror->marked) vector_push(&classes, class);
    }
    FOR_EACH(Object, object, &all_objects) object->marked = false;
    weak_references.count = 0;
    return classes;
}

static void clear_weak_references(void) {
    for (Object *reference; (reference = vector_pop(&weak_references));) {
        Value *referent = field_value(library.referent, reference);
        if (referent->ref && !referent->ref->marked) referent->ref = NULL;
    }
    vm_hooks.forget_dead_monitors();
    if (vm_hooks.clear_dead_references) vm_hooks.clear_dead_references();
}

static void find_the_dead(Context *context) {
    mark_reachable();
    clear_weak_references();
    unload_dead_classes(context);
}

static void sweep(void) {
    uint32_t kept = 0;
    FOR_EACH(Object, object, &all_objects) {
        if (object->marked) {
            object->marked = false;
            all_objects.items[kept++] = object;
            continue;
        }
        if (is_instance(object, library.thread)) vm_hooks.free_thread(object);
        size_t size = object_size(object);
        heap_used -= size;
        pool_give_back(object, size);
    }
    all_objects.count = kept;
}

void collect_garbage(Context *context) {
    ASSERT_MAY_PAUSE();
    vm_hooks.stop_world(context);
    int64_t start = clock_now();
    NOTIFY(collection_start, context);
    collection_count++;
    UNDISTURBED(find_the_dead(context));
    NOTIFY(collection_marked, context);
    UNDISTURBED(sweep());
    if (verbose.gc) report("[gc] %zu bytes are left in use", heap_used);
    NOTIFY(collection_finish, context);
    WITNESS(collected, context, start);
    vm_hooks.resume_world();
    if (cleaner_thread) vm_hooks.unpark(cleaner_thread);
    NOTIFY(after_collection, context);
}
