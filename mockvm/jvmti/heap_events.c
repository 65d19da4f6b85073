// The events of allocation and collection, and the group Heap Monitoring.
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"

static jint mean_sample_distance = 512 * 1024;

// Allocations are counted for the whole VM, which gives each thread the same average.
static int64_t bytes_to_sample = -1;

jvmtiError jvmti_SetHeapSamplingInterval(Env *env UNUSED, jint sampling_interval) {
    if (sampling_interval < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    mean_sample_distance = sampling_interval;
    bytes_to_sample = -1;
    return JVMTI_ERROR_NONE;
}

static bool is_sampled(const Object *object) {
    if (bytes_to_sample < 0) bytes_to_sample = sched_random((uint32_t)mean_sample_distance * 2 + 1);
    bytes_to_sample -= object_size(object);
    return bytes_to_sample < 0;
}

#define SEND_ALLOCATION(Name, self, object)                                                       \
    FOR_EACH_LISTENER(env, EVENT_NUMBER(Name), self) {                                            \
        Delivery to;                                                                              \
        delivery_begin(&to, self, EVENT_NUMBER(Name));                                            \
        jobject made = new_local(self, object), class = new_local(self, (object)->class->mirror); \
        DELIVER(&to, env, Name, to.jni, to.thread, made, class, object_size(object));             \
    }

// What a callback allocates is not reported, or it would never end.
static bool is_in_allocation_event(const Thread *self) {
    return self->at_event == JVMTI_EVENT_SAMPLED_OBJECT_ALLOC ||
           self->at_event == JVMTI_EVENT_VM_OBJECT_ALLOC;
}

static void allocation(Context *context, Object *object) {
    Thread *self = thread_of_context(context);
    if (!is_in_allocation_event(self) && is_sampled(object))
        SEND_ALLOCATION(SampledObjectAlloc, self, object)
}

static void vm_allocation(Context *context, Object *object) {
    Thread *self = thread_of_context(context);
    if (!is_in_allocation_event(self)) SEND_ALLOCATION(VMObjectAlloc, self, object)
}

static void resource_exhausted(Context *context, Resource resource, const char *description) {
    Thread *self = thread_of_context(context);
    jint flags = resource == EXHAUSTED_HEAP ? JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP
                                            : JVMTI_RESOURCE_EXHAUSTED_THREADS;
    if (self->at_event == JVMTI_EVENT_RESOURCE_EXHAUSTED) return;
    FOR_EACH_LISTENER(env, JVMTI_EVENT_RESOURCE_EXHAUSTED, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_RESOURCE_EXHAUSTED);
        DELIVER(&to, env, ResourceExhausted, to.jni, flags | JVMTI_RESOURCE_EXHAUSTED_OOM_ERROR,
                NULL, description);
    }
}

#define SEND_COLLECTION(Name, context)                                       \
    FOR_EACH_LISTENER(env, EVENT_NUMBER(Name), NULL) {                       \
        Delivery to;                                                         \
        delivery_begin(&to, thread_of_context(context), EVENT_NUMBER(Name)); \
        DELIVER(&to, env, Name);                                             \
    }

static void collection_start(Context *context) {
    SEND_COLLECTION(GarbageCollectionStart, context)
}

static void collection_finish(Context *context) {
    SEND_COLLECTION(GarbageCollectionFinish, context)
}

static void listen(void) {
    vm_events.allocation = event_wanted(JVMTI_EVENT_SAMPLED_OBJECT_ALLOC) ? allocation : NULL;
    vm_events.vm_allocation = event_wanted(JVMTI_EVENT_VM_OBJECT_ALLOC) ? vm_allocation : NULL;
    vm_events.resource_exhausted = resource_exhausted;
    vm_events.collection_start = collection_start;
    vm_events.collection_finish = collection_finish;
}

const Group heap_events_group = {.listen = listen};
