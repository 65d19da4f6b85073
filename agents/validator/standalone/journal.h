// Where the findings go: to a journal for `jvmti-gate validate`, and to the terminal.
//
// Each record is written as it happens, with one call, so that a crash loses none. A record is
// a line of fields parted by tabs, in which a byte outside printable ASCII is written as %XX:
//
//   jvmti-gate validator journal   the format, 1
//   library     a library that is checked
//   earlier     an agent that was loaded before the validator
//   site        its name, function, thread, event and Java method, then a path and a hexadecimal
//               offset for each frame
//   finding     site, kind, count and message, and perhaps a second site and its relation
//   count       site, kind and a later count
//   suspicion   as `finding`, before a question that a bad value would crash the VM with
//   acquittal   as `count`, after the VM has survived that question
//   end         no fields: the search for leaks is done
#pragma once

#include <stdbool.h>

// `folder` is NULL for no journal. False, with a message, if one cannot be made.
bool journal_open(const char *folder, bool prints);
void journal_library(const char *path);
// An agent that the VM has loaded before the validator, and so may have started unchecked.
void journal_earlier_agent(const char *path);
void journal_end(void);
