// The choice late-capabilities. A VM that compiles code must know at start-up whether anyone will
// step through it or read its locals. So it offers some capabilities in the live phase only if an
// environment added them in the OnLoad phase, even one that has given them up since.
#pragma once

#include <jvmti.h>

// Call it for each set that an environment adds.
void note_added_capabilities(const jvmtiCapabilities *added);
// Takes out of `potential` what it is too late for. What the environment holds stays in.
void withhold_late_capabilities(const jvmtiCapabilities *held, jvmtiCapabilities *potential);
