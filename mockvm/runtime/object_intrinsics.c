// The native methods of objects, strings, arrays and atomic variables.
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/intrinsic_arguments.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"

static Value get_class(UNUSED Context *context, Value *arguments) {
    return REF_VALUE(arguments[0].ref->class->mirror);
}

static Value hash_code(UNUSED Context *context, Value *arguments) {
    return INT_VALUE(arguments[0].ref ? identity_hash(arguments[0].ref) : 0);
}

// A copy of a thread or a loader would share the VM's structure with its original.
static bool can_be_cloned(const Object *object) {
    return is_instance(object, library.cloneable) && !is_instance(object, library.thread) &&
           !is_instance(object, library.class_loader) &&
           !is_instance(object, library.weak_reference);
}

static Value clone_object(Context *context, Value *arguments) {
    const Object *original = arguments[0].ref;
    const Class *class = original->class;
    if (!class->component && !can_be_cloned(original)) {
        throw_new(context, "java/lang/CloneNotSupportedException", "%s", class_java_name(class));
        return VOID_VALUE;
    }
    return REF_VALUE(announce_vm_allocation(context, allocate_copy(context, original)));
}

static Value intern(Context *context, Value *arguments) {
    if (!require_instance(context, arguments[0].ref, library.string)) return VOID_VALUE;
    return REF_VALUE(string_intern(arguments[0].ref));
}

// Stops at the first element that does not fit. The arrays have different classes, and so do not
// overlap.
static void copy_checked(Context *context, Object **source, Object *target, int32_t to,
                         int32_t length) {
    for (int32_t i = 0; i < length; i++) {
        if (source[i] && !is_instance(source[i], target->class->component)) {
            throw_new(context, "java/lang/ArrayStoreException", "arraycopy: cannot store %s in %s",
                      class_java_name(source[i]->class), class_java_name(target->class));
            return;
        }
        ELEMENTS(Object *, target)[to + i] = source[i];
    }
}

static Value array_copy(Context *context, Value *arguments) {
    Object *source = arguments[0].ref, *target = arguments[2].ref;
    int32_t from = arguments[1].i, to = arguments[3].i, length = arguments[4].i;
    if (!source || !target) {
        throw_null_pointer(context);
    } else if (!source->class->component ||
               source->class->element_type != target->class->element_type) {
        throw_new(context, "java/lang/ArrayStoreException", "arraycopy: cannot copy %s into %s",
                  class_java_name(source->class), class_java_name(target->class));
    } else if (require_range(context, source, from, length) &&
               require_range(context, target, to, length)) {
        size_t size = source->class->element_size;
        if (is_instance(source, target->class)) {
            memmove(ELEMENTS(char, target) + to * size, ELEMENTS(char, source) + from * size,
                    length * size);
        } else {
            copy_checked(context, ELEMENTS(Object *, source) + from, target, to, length);
        }
    }
    return VOID_VALUE;
}

static Value array_new_instance(Context *context, Value *arguments) {
    Class *component = require_class(context, arguments[0]);
    if (!component) return VOID_VALUE;
    if (component->primitive == 'V' || strspn(component->name, "[") >= MAX_DIMENSIONS) {
        throw_new(context, "java/lang/IllegalArgumentException", "there are no arrays of %s",
                  class_java_name(component));
        return VOID_VALUE;
    }
    Object *array = allocate_array(context, array_class_of(component), arguments[1].i);
    return REF_VALUE(announce_vm_allocation(context, array));
}

static Value array_get_length(Context *context, Value *arguments) {
    const Object *array = arguments[0].ref;
    if (!require_instance(context, array, library.object)) return VOID_VALUE;
    if (array->class->component) return INT_VALUE(array->length);
    throw_new(context, "java/lang/IllegalArgumentException", "Argument is not an array");
    return VOID_VALUE;
}

// Atomic because the thread keeps the baton throughout.
static Value compare_and_set(Context *context, Value *arguments) {
    static Symbol value_name;
    if (!value_name) value_name = symbol("value");
    const Class *class = context->top->method->class;
    if (!require_instance(context, arguments[0].ref, class)) return VOID_VALUE;
    FOR_EACH(Field, field, &class->fields) {
        if (field->name != value_name) continue;
        Value *value = field_value(field, arguments[0].ref), expected = arguments[1];
        bool same = field->kind == KIND_INT    ? value->i == expected.i
                    : field->kind == KIND_LONG ? value->j == expected.j
                                               : value->ref == expected.ref;
        if (same) *value = arguments[1 + kind_width(field->kind)];
        return INT_VALUE(same);
    }
    return INT_VALUE(false);
}

const IntrinsicEntry object_intrinsics[] = {
    {"java/lang/Object", "getClass", get_class},
    {"java/lang/Object", "hashCode", hash_code},
    {"java/lang/Object", "clone", clone_object},
    {"java/lang/String", "intern", intern},
    {"java/lang/System", "identityHashCode", hash_code},
    {"java/lang/System", "arraycopy", array_copy},
    {"java/lang/reflect/Array", "newInstance", array_new_instance},
    {"java/lang/reflect/Array", "getLength", array_get_length},
    {"java/util/concurrent/atomic/AtomicInteger", "compareAndSet", compare_and_set},
    {"java/util/concurrent/atomic/AtomicLong", "compareAndSet", compare_and_set},
    {"java/util/concurrent/atomic/AtomicReference", "compareAndSet", compare_and_set},
    {0},
};
