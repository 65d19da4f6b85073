// System.load and System.loadLibrary. No library is unloaded, so each keeps its class loader alive.
#include <dlfcn.h>
#include <unistd.h>

#include "jni/natives.h"
#include "runtime/exceptions.h"
#include "runtime/intrinsic_arguments.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/properties.h"

#define LINK_ERROR "java/lang/UnsatisfiedLinkError"

typedef struct {
    void *handle;
    const Loader *loader;
    Context *loading; // the thread that is in its JNI_OnLoad
} NativeLibrary;

static Vector libraries, agent_handles;

void add_native_library(void *handle) {
    vector_push(&agent_handles, handle);
}

void *find_native_symbol(const Loader *loader, const char *name) {
    void *code;
    FOR_EACH(NativeLibrary, each, &libraries) {
        if (each->loader == loader && (code = dlsym(each->handle, name))) return code;
    }
    FOR_EACH(void, handle, &agent_handles) {
        if ((code = dlsym(handle, name))) return code;
    }
    return NULL;
}

static Intrinsic load, load_library;

Loader *calling_loader(Context *context) {
    const Frame *frame = context->top;
    // A library belongs to the program that asked for it, and not to System.
    if (frame && (frame->method->intrinsic == load || frame->method->intrinsic == load_library))
        while (frame && frame->method->class->loader == &boot_loader)
            frame = frame->caller;
    return frame ? frame->method->class->loader : application_loader(context);
}

static NativeLibrary *library_with_handle(const void *handle) {
    FOR_EACH(NativeLibrary, each, &libraries) {
        if (each->handle == handle) return each;
    }
    return NULL;
}

// False with an exception pending.
static bool run_on_load(Thread *self, void *handle, const char *path) {
    jint (*on_load)(JavaVM *, void *) = watched_entry("JNI_OnLoad", dlsym(handle, "JNI_OnLoad"));
    if (!on_load) return true;
    LocalMark mark = push_locals(self);
    begin_native(self);
    jint version = on_load(java_vm, NULL);
    end_native(self);
    pop_locals(self, mark);
    if (!self->context.exception && !jni_version_is_supported(version))
        throw_new(&self->context, LINK_ERROR, "unsupported JNI version 0x%08X required by %s",
                  (unsigned)version, path);
    return !self->context.exception;
}

static void open_library(Context *context, const char *path) {
    Loader *loader = calling_loader(context);
    if (!loader) return;
    void *handle = dlopen(path, RTLD_LAZY);
    if (!handle) {
        throw_new(context, LINK_ERROR, "Can't load library: %s", dlerror());
        return;
    }
    NativeLibrary *known;
    while ((known = library_with_handle(handle)) && known->loading && known->loading != context)
        sched_give_way();
    if (known) {
        if (known->loader != loader)
            throw_new(context, LINK_ERROR,
                      "Native Library %s already loaded in another classloader", path);
        return;
    }
    NativeLibrary *added = NEW(NativeLibrary);
    *added = (NativeLibrary){handle, loader, context};
    vector_push(&libraries, added);
    if (run_on_load(thread_of_context(context), handle, path)) {
        added->loading = NULL;
        loader->has_native_library = true;
        return;
    }
    // It stays mapped, since it may have registered methods before it failed.
    vector_remove(&libraries, added);
    free(added);
}

static Value load(Context *context, Value *arguments) {
    char *path = require_text(context, arguments[0]);
    if (!path) return VOID_VALUE;
    if (path[0] == '/')
        open_library(context, path);
    else
        throw_new(context, LINK_ERROR, "Expecting an absolute path of the library: %s", path);
    free(path);
    return VOID_VALUE;
}

// The caller frees the path. An empty entry stands for the working directory.
static char *search_folders(const char *folders, const char *name) {
    for (const char *start = folders, *end;; start = end + 1) {
        end = strchrnul(start, ':');
        char *path = end == start ? text_format("./lib%s.so", name)
                                  : text_format("%.*s/lib%s.so", (int)(end - start), start, name);
        if (access(path, F_OK) == 0) return path;
        free(path);
        if (!*end) return NULL;
    }
}

static Value load_library(Context *context, Value *arguments) {
    char *name = require_text(context, arguments[0]);
    if (!name) return VOID_VALUE;
    const char *folders = property_get("java.library.path");
    char *path = folders && !strchr(name, '/') ? search_folders(folders, name) : NULL;
    if (path)
        open_library(context, path);
    else
        throw_new(context, LINK_ERROR, "no %s in java.library.path: %s", name,
                  folders ? folders : "");
    free(path);
    free(name);
    return VOID_VALUE;
}

const IntrinsicEntry library_intrinsics[] = {
    {"jdk/internal/vm/VM", "load", load},
    {"jdk/internal/vm/VM", "loadLibrary", load_library},
    {0},
};
