// Interned strings: two symbols are equal only if they are the same pointer. They are never freed.
#pragma once

#include "util/memory.h"

typedef const char *Symbol;

NEVER_NULL Symbol symbol(const char *text);
// The text must hold no zero byte, as modified UTF-8 never does.
NEVER_NULL Symbol symbol_of(const char *text, size_t length);
NEVER_NULL PRINTF(1) Symbol symbol_format(const char *format, ...);
// The same text with one character replaced by another: dots for slashes, say.
NEVER_NULL Symbol symbol_replacing(const char *text, char from, char to);
