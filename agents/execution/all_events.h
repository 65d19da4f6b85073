// For the cases that use all eight events of the trace.
#ifndef EXECUTION_ALL_EVENTS_H
#define EXECUTION_ALL_EVENTS_H

#include "support/gate.h"
#include "support/trace.h"

static inline void trace_all_events(void) {
    WANT(.can_generate_single_step_events = 1, .can_generate_breakpoint_events = 1,
         .can_generate_method_entry_events = 1, .can_generate_method_exit_events = 1,
         .can_generate_exception_events = 1, .can_generate_field_access_events = 1,
         .can_generate_field_modification_events = 1);
    use_trace();
}

#endif
