// The native methods of judged code run within an activation, through a wrapper that is bound in
// their place.
#pragma once

#include <jvmti.h>

// The code to bind. It is `code` itself if that is not judged, or the VM cannot yet name the
// method.
void *wrap_native(jmethodID method, void *code);
void *unwrap_native(void *code);
