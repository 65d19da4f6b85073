// The two halves of the interpreter, for calls.c.
#pragma once

#include "runtime/context.h"

// Runs instructions that touch only frames and objects: none can throw, block or send an event.
// Spends at most `limit` steps, and ends early once it has called a native method. False if it
// stopped at an instruction of the top frame that is not simple.
bool run_simple_instructions(Context *context, int32_t limit);

// Runs the instruction at which run_simple_instructions stopped, other than a return. A call only
// pushes its frame. One that throws or unmounts leaves the frame as it was.
void run_instruction(Context *context, Frame *frame);
