// Loading agents into the running VM. As on HotSpot, one daemon thread named "Attach Listener"
// serves the requests in turn. It starts when it is first needed, and stays until the VM ends.
#pragma once

#include "libjvm/agents.h"
#include "runtime/intrinsics.h"

// For -XX:AttachAgent. `time` is on the virtual clock. A failure to start is only reported.
void attach_at(int64_t time, Agent *agent);
// Call it in the live phase: until then, attach_at only takes notes.
void set_attach_timers(void);

// The native methods behind com.sun.tools.attach.VirtualMachine.
extern const IntrinsicEntry attach_intrinsics[];
