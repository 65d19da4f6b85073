// Redirects a library's calls of a function that it imports.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name; // NULL after the last
    void *replacement;
} Redirection;

// In each loaded library whose path `is_wanted` accepts. Gives how many imports it has changed.
int redirect_imports(bool (*is_wanted)(const char *path, const void *data), const void *data,
                     const Redirection *redirections);
