// Setting the validator up in a VM.
#pragma once

#include <jni.h>

// Does nothing after the first time.
void validator_start(JavaVM *real);
