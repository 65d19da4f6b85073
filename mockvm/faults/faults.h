// Vendors' defects, which the options turn on by name. faults.def is the table.
#pragma once

#include <stdbool.h>

// False if there is no such fault.
bool fault_select(const char *name);
// Once, after the options and before any agent. The order is the table's, whatever the options'.
void faults_install(void);
