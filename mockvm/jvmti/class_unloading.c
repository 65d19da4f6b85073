// What the function groups must let go of when a class is unloaded. Its tags go as those of any
// object do.
#include "jvmti/breakpoint.h"
#include "jvmti/compiled_code.h"
#include "jvmti/environment.h"
#include "jvmti/watched_field.h"
#include "runtime/hooks.h"

static void forget_class(Context *context UNUSED, Class *class) {
    breakpoints_clear_class(class);
    watches_clear_class(class);
    retire_compiled_code(class);
}

static void after_collection(Context *context) {
    announce_retired_code(thread_of_context(context));
}

static void listen(void) {
    vm_events.class_unload = forget_class;
    vm_events.after_collection = after_collection;
}

const Group class_unloading_group = {.listen = listen};
