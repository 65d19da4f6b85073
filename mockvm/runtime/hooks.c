#include "runtime/hooks.h"

Hooks vm_hooks;
Events vm_events;
