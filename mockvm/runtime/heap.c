#include "runtime/heap.h"

#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "sched/sched.h"
#include "util/pool.h"

#define RESERVE_SHARE 16
#define FIRST_COLLECTION ((size_t)16 << 20)

Vector all_objects;
size_t heap_used;

static size_t size_of(const Class *class, int32_t length) {
    size_t content = class->component ? (size_t)length * class->element_size
                                      : class->instance_slots * sizeof(Value);
    return sizeof(Object) + (content + 7) / 8 * 8;
}

size_t object_size(const Object *object) {
    return size_of(object->class, object->length);
}

Object *new_array(Class *array_class, int32_t length) {
    static uint32_t allocated;
    ASSERT_BATON();
    size_t size = size_of(array_class, length);
    Object *object = pool_take_zeroed(size);
    object->class = array_class;
    object->length = length;
    object->serial = ++allocated;
    heap_used += size;
    vector_push(&all_objects, object);
    return object;
}

Object *new_object(Class *class) {
    return new_array(class, 0);
}

static bool make_room(Context *context, size_t size) {
    static size_t next_collection = FIRST_COLLECTION;
    ASSERT_MAY_PAUSE();
    size_t wanted = heap_used + size;
    if (wanted <= next_collection && wanted <= settings.heap_limit && !settings.collect_always)
        return true;
    collect_garbage(context);
    next_collection = heap_used * 2 + FIRST_COLLECTION;
    // A heap that has filled up must regain some room, or collections would follow ever closer.
    size_t reserve = wanted > settings.heap_limit ? settings.heap_limit / RESERVE_SHARE : 0;
    if (heap_used + size + reserve <= settings.heap_limit) return true;
    NOTIFY(resource_exhausted, context, EXHAUSTED_HEAP, "Java heap space");
    throw_new(context, "java/lang/OutOfMemoryError", "Java heap space");
    return false;
}

static Object *announce_allocation(Context *context, Object *object) {
    HOLD(context, object);
    NOTIFY(allocation, context, object);
    return object;
}

static Object *allocate(Context *context, Class *class, int32_t length) {
    if (!make_room(context, size_of(class, length))) return NULL;
    return announce_allocation(context, new_array(class, length));
}

Object *allocate_copy(Context *context, const Object *original) {
    size_t size = object_size(original);
    if (!make_room(context, size)) return NULL;
    Object *copy = new_array(original->class, original->length);
    memcpy(copy->fields, original->fields, size - sizeof(Object));
    return announce_allocation(context, copy);
}

Object *allocate_object(Context *context, Class *class) {
    if (!(class->access & (ACC_ABSTRACT | ACC_INTERFACE))) return allocate(context, class, 0);
    throw_new(context, "java/lang/InstantiationError", "%s", class_java_name(class));
    return NULL;
}

Object *allocate_array(Context *context, Class *array_class, int32_t length) {
    if (length >= 0) return allocate(context, array_class, length);
    throw_new(context, "java/lang/NegativeArraySizeException", "%d", length);
    return NULL;
}

Object *announce_vm_allocation(Context *context, Object *object) {
    HOLD(context, object);
    if (object) NOTIFY(vm_allocation, context, object);
    return object;
}

// The factor is odd, so any 2^31 objects that are made in a row get different hashes.
int32_t identity_hash(const Object *object) {
    return (int32_t)(object->serial * 0x2545F491U & INT32_MAX);
}

Value array_get(const Object *array, int32_t index) {
    switch (array->class->element_type) {
    case 'Z':
    case 'B': return INT_VALUE(ELEMENTS(const int8_t, array)[index]);
    case 'C': return INT_VALUE(ELEMENTS(const uint16_t, array)[index]);
    case 'S': return INT_VALUE(ELEMENTS(const int16_t, array)[index]);
    case 'I':
    case 'F': return INT_VALUE(ELEMENTS(const int32_t, array)[index]);
    default: return array->fields[index];
    }
}

void array_set(Object *array, int32_t index, Value value) {
    switch (array->class->element_type) {
    case 'Z': ELEMENTS(int8_t, array)[index] = value.i & 1; break;
    case 'B': ELEMENTS(int8_t, array)[index] = value.i; break;
    case 'C':
    case 'S': ELEMENTS(int16_t, array)[index] = value.i; break;
    case 'I':
    case 'F': ELEMENTS(int32_t, array)[index] = value.i; break;
    default: array->fields[index] = value;
    }
}
