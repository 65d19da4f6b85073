// What the reading of one option and the sources of options share.
#pragma once

#include "util/memory.h"

// For messages: the option that is being taken, and the file or variable that it is from, or NULL.
extern const char *option_at_hand, *option_source;

// options.c
extern bool ignores_unknown_options;
bool is_option(const char *text);
bool take_option(const char *text);
// Says why the option at hand is bad, and is false.
PRINTF(1) bool refuse_option(const char *format, ...);

// option_sources.c
bool take_profile(const char *name);
