// The whole support library. docs/writing-cases.md shows it in use.
#ifndef SUPPORT_GATE_H
#define SUPPORT_GATE_H

#include "support/agent.h"
#include "support/event_log.h"
#include "support/lookup.h"
#include "support/names.h"
#include "support/needs.h"
#include "support/situations.h"
#include "support/stops.h"
#include "support/text.h"
#include "support/transcript.h"
#include "support/wait.h"

#endif
