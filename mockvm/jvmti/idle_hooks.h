// Tells of agents' hooks that were set and never caught anything.
#pragma once

// For the end of the VM.
void report_idle_hooks(void);
