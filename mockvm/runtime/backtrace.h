// Stack traces for Throwable and Thread.
#pragma once

#include "runtime/context.h"

// A long[] that StackTraceElement.describe reads, of this frame and its callers. It holds at most
// 1024 frames, and none of hidden classes. It neither collects nor throws.
Object *backtrace_capture(const Frame *top);
