// What the VM tells the flight recorder. Each entry is NULL while nothing records. Unlike a
// listener of hooks.h, a witness changes nothing: it must not block, run Java code or make an
// object. The context is that of the thread concerned, which need not be the current one.
#pragma once

#include "runtime/context.h"
#include "util/invariant.h"

typedef struct {
    // The carrier is about to be started, since the passenger has none.
    void (*carrier_needed)(Context *carrier, Context *passenger);
    void (*started)(Context *context);
    void (*ended)(Context *context);
    // These five come after the change, which the thread's structure shows.
    void (*mount_stepped)(Context *context, Context *carrier);
    void (*suspension_changed)(Context *context);
    void (*wait_began)(Context *context);
    void (*wait_released)(Context *context);
    void (*turned_to_reentry)(Context *context);
    // Before the wait is cleared.
    void (*wait_ended)(Context *context);
    // Only for a monitor that others wait for.
    void (*monitor_freed)(Context *owner, const Object *object);
    void (*collected)(Context *context, int64_t start);
    void (*callback_begins)(Context *context, int event);
} Witness;

extern Witness vm_witness;

#define WITNESS(what, ...)                                              \
    do {                                                                \
        if (vm_witness.what) UNDISTURBED(vm_witness.what(__VA_ARGS__)); \
    } while (0)
