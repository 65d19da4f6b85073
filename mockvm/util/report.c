#include "util/report.h"

#include <stdio.h>

Verbosity verbose;

static void print_line(const char *format, va_list arguments) {
    flockfile(stderr);
    fputs("mockvm: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    exit_at_once(EXIT_FAILURE);
}

void exit_at_once(int status) {
    // Not _exit: an agent's buffered output and the coverage counters must still be written.
    exit(status);
}
