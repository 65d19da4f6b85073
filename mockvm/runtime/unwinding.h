// Finding the handler of a pending exception.
#pragma once

#include "runtime/context.h"

// Sends the Exception event if this exception has not had one, and says whether it did.
bool report_exception(Context *context);
// Moves the frame to its handler, if it has one, and the exception onto its stack.
bool catch_exception(Context *context, Frame *frame);
