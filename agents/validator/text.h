// The rules for text that native code passes to the VM.
#pragma once

#include "references.h"

void check_text(AgentCall *call, const char *name, const char *text, Nullness nullness);
// For FindClass and DefineClass.
void check_class_name(AgentCall *call, const char *text, Nullness nullness);
