// Which libraries are the VM's own, and which the JDK's.
#pragma once

#include <stdbool.h>

// Takes an address in the VM's code.
void locate_vm(const void *address);
// The path of the library that holds the address, or NULL.
const char *library_path(const void *address);
// The VM is the libraries in one folder, such as lib/server. The JDK's are in the folder above.
bool is_vm_path(const char *path);
bool is_in_vm(const void *address);
bool is_in_jdk(const void *address);
