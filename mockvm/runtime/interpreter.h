// The two halves of the interpreter, for calls.c.
#pragma once

#include "runtime/context.h"

// Runs instructions that touch only the frame and objects: none can throw, block or send an event.
// Spends at most `limit` steps, and is false if it stopped at one that needs run_instruction.
bool run_simple_instructions(Frame *frame, int32_t limit);

// Runs the instruction at which run_simple_instructions stopped, other than a return. A call only
// pushes its frame. One that throws or unmounts leaves the frame as it was.
void run_instruction(Context *context, Frame *frame);
