#include "util/report.h"

#include <stdio.h>

Verbosity verbose;
void (*report_witness)(const char *text);

static void tell_witness(const char *format, va_list arguments) {
    // No allocation: the message may be that there is no memory.
    char text[1024];
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    // Nor is it told of what goes wrong meanwhile.
    void (*witness)(const char *) = report_witness;
    report_witness = NULL;
    witness(text);
    report_witness = witness;
}

static void print_line(const char *format, va_list arguments) {
    if (report_witness) tell_witness(format, arguments);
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
