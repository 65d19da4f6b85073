// How the runtime reaches the layers above it.
#pragma once

#include "runtime/context.h"
#include "util/invariant.h"

// Services, plugged in before the VM starts.
typedef struct {
    // threads/
    void (*preempt)(Context *context);
    // False if the context is unmounting; it is then called again.
    bool (*monitor_enter)(Context *context, Object *object);
    bool (*monitor_exit)(Context *context, Object *object); // false for one that does not own it
    void (*release_frame_monitors)(Context *context, Frame *frame);
    void (*await_initializer)(Context *context, Class *class);
    void (*initializer_ended)(Class *class);
    void (*stop_world)(Context *context);
    void (*resume_world)(void);
    void (*mark_threads)(void);
    void (*forget_dead_monitors)(void); // `marked` tells the living
    void (*free_thread)(Object *thread_object);
    void (*unpark)(Object *thread_object);
    // jni/
    // Binds and runs the native method of the top frame.
    Value (*call_native)(Context *context, Frame *frame);
    void (*free_locals)(Context *context); // of a thread that has ended
    void (*mark_references)(void);
    void (*clear_dead_references)(void); // `marked` tells the living
} Hooks;

extern Hooks vm_hooks;

// A class file on its way through agents' hooks.
typedef struct {
    Class *redefined; // NULL for a class that is being loaded
    Loader *loader;
    Symbol name;    // may be NULL
    Object *domain; // the ProtectionDomain, or NULL
    Bytes bytes;
    Bytes retransform_base; // as in Version
} Transformation;

typedef enum { EXHAUSTED_HEAP, EXHAUSTED_THREADS } Resource;

// What happens in the VM, for JVMTI. Each is NULL while nobody listens. The context is the current
// thread, and the place is its top frame. A listener may run Java code and block, but must leave
// the pending exception as it found it. The objects that it is given are kept alive meanwhile.
typedef struct {
    // Before each instruction: the step comes first, and the breakpoint only where one is set.
    void (*single_step)(Context *context);
    void (*breakpoint)(Context *context);
    void (*method_entry)(Context *context);
    void (*method_exit)(Context *context, bool by_exception, Value result);
    // After method_exit, for a frame that has wants_pop_event.
    void (*frame_pop)(Context *context, bool by_exception);
    // Such a frame is going, with or without that event: by PopFrame, say. Must not block.
    void (*frame_dropped)(Context *context);
    // `catcher` is NULL if no frame has a handler.
    void (*exception)(Context *context, Object *exception, Method *catcher, uint32_t catch_pc);
    // `exception` is NULL if a native method caught it.
    void (*exception_catch)(Context *context, Object *exception);
    // For watched fields, from bytecode and from JNI. The holder of a static field is NULL.
    void (*field_access)(Context *context, Field *field, Object *holder);
    void (*field_modification)(Context *context, Field *field, Object *holder, Value value);
    // The method's call_count has reached HOT_CALL_COUNT.
    void (*method_hot)(Context *context, Method *method);
    // May replace the code that a JNI method is about to be bound to.
    void (*native_bind)(Context *context, Method *method, void **code);

    // May replace the bytes.
    void (*class_file_load)(Context *context, Transformation *class_file);
    void (*class_load)(Context *context, Class *class);
    void (*class_prepare)(Context *context, Class *class);
    // In a collection, while the class is still whole. Must not block or call an agent.
    void (*class_unload)(Context *context, Class *class);

    void (*allocation)(Context *context, Object *object); // through allocate_*
    void (*vm_allocation)(Context *context, Object *object);
    void (*resource_exhausted)(Context *context, Resource resource, const char *description);
    // These three come with the world stopped. In the second, `marked` tells the living.
    void (*collection_start)(Context *context);
    void (*collection_marked)(Context *context);
    void (*collection_finish)(Context *context);
    void (*after_collection)(Context *context); // the world runs again

    // For every kind of thread, with an empty stack.
    void (*thread_start)(Context *context);
    void (*thread_end)(Context *context);
    // The thread has terminated, and its agent_data must go. Must not block.
    void (*thread_gone)(Context *context);
    // On the virtual thread: just after it has mounted, and just before it unmounts.
    void (*mount)(Context *context);
    void (*unmount)(Context *context);
    void (*monitor_contended_enter)(Context *context, Object *object);
    void (*monitor_contended_entered)(Context *context, Object *object);
    void (*monitor_wait)(Context *context, Object *object, int64_t millis);
    void (*monitor_waited)(Context *context, Object *object, bool timed_out);
} Events;

extern Events vm_events;

#define HOT_CALL_COUNT 1000

#define NOTIFY(event, ...)                                 \
    do {                                                   \
        if (vm_events.event) vm_events.event(__VA_ARGS__); \
    } while (0)
