// The calls of the C library that can break a duty towards the VM.
#pragma once

void watch_c_library(const char *library_path);
