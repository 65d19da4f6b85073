// Where events come from. Each function plugs its part of the recorder into the VM.
#pragma once

// Lives, switches, mounts, waits, suspension and collections.
void observe_threads(void);
// Agents' calls and callbacks. It wraps the bodies of the JVMTI functions as they are now.
void observe_agents(void);
