// Where the findings go: to a journal for `jvmti-gate validate`, and to the terminal.
//
// Each record is written as it happens, with one call, so that a crash loses none. docs/formats.md
// has the format.
#pragma once

#include <stdbool.h>

// `folder` is NULL for no journal. False, with a message, if one cannot be made.
bool journal_open(const char *folder, bool prints);
void journal_library(const char *path);
// An agent that the VM has loaded before the validator, and so may have started unchecked.
void journal_earlier_agent(const char *path);
void journal_end(void);
