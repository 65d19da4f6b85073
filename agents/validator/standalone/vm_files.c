#include "vm_files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static char *vm_folder, *jdk_folder;

const char *library_path(const void *address) {
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fname : NULL;
}

// With its last slash.
static char *folder_above(const char *path) {
    size_t length = strlen(path) - 1;
    while (length > 1 && path[length - 1] != '/')
        length--;
    return strndup(path, length);
}

// A VM may spell one folder in several ways.
static bool is_below(const char *path, const char *folder) {
    char *resolved = path && folder ? realpath(path, NULL) : NULL;
    bool is = resolved && strncmp(resolved, folder, strlen(folder)) == 0;
    free(resolved);
    return is;
}

void locate_vm(const void *address) {
    const char *path = library_path(address);
    char *resolved = path ? realpath(path, NULL) : NULL;
    vm_folder = resolved ? folder_above(resolved) : NULL;
    jdk_folder = vm_folder ? folder_above(vm_folder) : NULL;
    free(resolved);
}

bool is_vm_path(const char *path) {
    return is_below(path, vm_folder);
}

bool is_in_vm(const void *address) {
    return is_vm_path(library_path(address));
}

bool is_in_jdk(const void *address) {
    return is_below(library_path(address), jdk_folder);
}
