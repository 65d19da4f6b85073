// A thread's state as JVMTI reports it.
#pragma once

#include <jvmti.h>

#include "threads/thread.h"

jint thread_state_bits(const Thread *thread);
