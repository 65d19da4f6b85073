// Capabilities that only some checks of a case use. ON_LOAD takes whichever of them the VM offers,
// and a refusal then costs just the checks that use the capability. NEED, in agent.h, is for a
// capability that every check of the launch or scope uses.
#ifndef SUPPORT_NEEDS_H
#define SUPPORT_NEEDS_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/agent.h"

// Adds to `jvmti` each of the capabilities that the VM grants. Call it in ON_LOAD, since a VM may
// grant some only then.
#define WANT(...) add_available(jvmti, CAPABILITIES(__VA_ARGS__))
// The same for any environment. Returns the capabilities that the VM refused.
jvmtiCapabilities add_available(jvmtiEnv *env, const jvmtiCapabilities *wanted);

// False if the VM refused one of the capabilities to WANT. Nothing but that refusal counts, so a VM
// that grants a capability and then denies having done so is not excused.
#define HAS(...) has_capabilities(CAPABILITIES(__VA_ARGS__))
bool has_capabilities(const jvmtiCapabilities *used);

// Like HAS, but after a refusal the checks at and below `id` are unsupported and are left out: see
// leave_out in transcript.h. So it may guard the checks, or just come before them.
#define HOLDS(id, ...) holds_capabilities(id, CAPABILITIES(__VA_ARGS__))
bool holds_capabilities(const char *id, const jvmtiCapabilities *used);

// WANT and HOLDS in one, for a further environment that only the checks at and below `id` use.
bool add_for_checks(const char *id, jvmtiEnv *env, const jvmtiCapabilities *used);

#endif
