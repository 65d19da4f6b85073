// The validator's JVMTI functions, which are generated from the model of the interface.
#pragma once

#include "environment.h"
#include "model/items.h"

extern const struct jvmtiInterface_1_ *const checked_jvmti_functions;

// Where a function needs more than its parameters' kinds say, a *special* calls the VM in its
// place. Each file that has some enters them here.
typedef struct {
#define FUNCTION(slot, Name, phases, safe, errors, ...) \
    jvmtiError (*Name)(AgentCall * call, Environment * env PARAMETERS(__VA_ARGS__));
#include "model/functions.def"
#undef FUNCTION
} Specials;

extern Specials specials;

#define SPECIAL(Name, ...) \
    static jvmtiError special_##Name(UNUSED AgentCall *call, Environment *env, ##__VA_ARGS__)
#define ENTER_SPECIAL(Name) specials.Name = special_##Name
// The VM's function, within a special.
#define REAL(Name, ...) (*env->real)->Name(env->real, ##__VA_ARGS__)
#define REAL_OR_RETURN(Name, ...)                        \
    do {                                                 \
        jvmtiError refusal = REAL(Name, ##__VA_ARGS__);  \
        if (refusal != JVMTI_ERROR_NONE) return refusal; \
    } while (0)

void enter_result_specials(void);
void enter_event_specials(void);
void enter_heap_specials(void);
void enter_extension_specials(void);
void enter_monitor_specials(void);
