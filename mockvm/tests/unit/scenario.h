// Runs each part of a test in a process of its own, since the VM's layers start only once.
#pragma once

#include "util/memory.h"

#define EXPECT(condition) expect_that((condition), #condition, __FILE__, __LINE__)
void expect_that(bool holds, const char *condition, const char *file, int line);

// Ends the test unless the process exits with the status. Returning from the body is status 0.
#define SCENARIO(body, status) run_scenario((body), #body, (status))
void run_scenario(void (*body)(void), const char *name, int status);

// Zeroed memory that the scenarios share with the test.
void *shared_memory(size_t size);
