#include "libjvm/home.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "runtime/properties.h"
#include "runtime/settings.h"
#include "util/report.h"

const char *home_folder(void) {
    static char *home;
    if (home) return home;
    Dl_info self;
    char *path = dladdr((void *)&home, &self) ? realpath(self.dli_fname, NULL) : NULL;
    if (!path) fatal("cannot tell where libjvm.so is");
    home = must_strdup(dirname(dirname(dirname(path))));
    free(path);
    return home;
}

char *home_path(const char *relative) {
    return text_format("%s/%s", home_folder(), relative);
}

enum { READ_ONLY, WRITABLE };

static void set_default(const char *key, const char *value, bool writable) {
    if (!property_find(key)) property_set(key, value ? value : "")->writable = writable;
}

static void describe_vm(void) {
    char version[16];
    snprintf(version, sizeof version, "%d", settings.spec_version);
    set_default("java.vm.name", "jvmti-gate mock VM", READ_ONLY);
    set_default("java.vm.vendor", "jvmti-gate", READ_ONLY);
    set_default("java.vm.version", version, READ_ONLY);
    set_default("java.vm.info", "interpreted mode", READ_ONLY);
    set_default("java.vm.specification.name", "Java Virtual Machine Specification", READ_ONLY);
    set_default("java.vm.specification.version", version, READ_ONLY);
    set_default("java.specification.version", version, READ_ONLY);
    set_default("java.vendor", "jvmti-gate", READ_ONLY);
    set_default("java.version", version, READ_ONLY);
}

static void describe_host(void) {
    struct utsname host = {0};
    uname(&host);
    set_default("os.name", host.sysname, WRITABLE);
    set_default("os.version", host.release, WRITABLE);
    set_default("os.arch", strcmp(host.machine, "x86_64") == 0 ? "amd64" : host.machine, WRITABLE);
    set_default("file.separator", "/", READ_ONLY);
    set_default("path.separator", ":", READ_ONLY);
    set_default("line.separator", "\n", READ_ONLY);
    set_default("file.encoding", "UTF-8", READ_ONLY);
    set_default("java.io.tmpdir", "/tmp", WRITABLE);
    char *directory = getcwd(NULL, 0);
    set_default("user.dir", directory, WRITABLE);
    free(directory);
}

void set_default_properties(void) {
    describe_vm();
    describe_host();
    char *libraries = home_path("lib");
    set_default("java.home", home_folder(), WRITABLE);
    set_default("sun.boot.library.path", libraries, WRITABLE);
    set_default("java.library.path", getenv("LD_LIBRARY_PATH"), WRITABLE);
    set_default("java.class.path", "", WRITABLE);
    free(libraries);
}
