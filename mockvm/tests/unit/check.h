// A unit test is a program that ends at the first check that fails.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The rest is a format and its arguments, for what the line alone does not tell.
#define CHECK_THAT(condition, ...)                              \
    do {                                                        \
        if (condition) break;                                   \
        fprintf(stderr, "%s:%d: failed: ", __FILE__, __LINE__); \
        fprintf(stderr, __VA_ARGS__);                           \
        fputc('\n', stderr);                                    \
        _Exit(1);                                               \
    } while (0)

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)

#define CHECK_TEXT(actual, expected)                                                            \
    do {                                                                                        \
        const char *found_ = (actual), *wanted_ = (expected);                                   \
        CHECK_THAT(found_ && strcmp(found_, wanted_) == 0, "%s is \"%s\", not \"%s\"", #actual, \
                   found_ ? found_ : "(null)", wanted_);                                        \
    } while (0)

// Runs the body in a process of its own, since the VM's layers start only once, and checks its exit
// status. Returning from the body is status 0.
#define SCENARIO(body, status) run_scenario((body), #body, (status))
void run_scenario(void (*body)(void), const char *name, int status);

// Zeroed memory that the scenarios share with the test.
void *shared_memory(size_t size);
