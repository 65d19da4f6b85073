// The native methods for time, memory, the environment and files.
#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/heap.h"
#include "runtime/intrinsic_arguments.h"
#include "runtime/library.h"
#include "runtime/properties.h"
#include "runtime/settings.h"
#include "runtime/strings.h"
#include "sched/clock.h"

static Value nano_time(UNUSED Context *context, UNUSED Value *arguments) {
    return LONG_VALUE(clock_now());
}

static Value current_time_millis(UNUSED Context *context, UNUSED Value *arguments) {
    return LONG_VALUE(CLOCK_START_MILLIS + clock_now() / NANOS_PER_MILLI);
}

static Value available_processors(UNUSED Context *context, UNUSED Value *arguments) {
    return INT_VALUE(PROCESSOR_COUNT);
}

static Value collect(Context *context, UNUSED Value *arguments) {
    collect_garbage(context);
    return VOID_VALUE;
}

static Value free_memory(UNUSED Context *context, UNUSED Value *arguments) {
    return LONG_VALUE(heap_used < settings.heap_limit ? settings.heap_limit - heap_used : 0);
}

static Value heap_limit(UNUSED Context *context, UNUSED Value *arguments) {
    return LONG_VALUE(settings.heap_limit);
}

static Value get_environment(Context *context, Value *arguments) {
    char *name = require_text(context, arguments[0]);
    const char *value = name ? getenv(name) : NULL;
    free(name);
    return REF_VALUE(value ? string_from_text(value) : NULL);
}

static Value list_properties(UNUSED Context *context, UNUSED Value *arguments) {
    Object *pairs = new_array(array_class_of(library.string), 2 * properties.count);
    Object **next = ELEMENTS(Object *, pairs);
    FOR_EACH(Property, property, &properties) {
        *next++ = string_from_text(property->key);
        *next++ = string_from_text(property->value);
    }
    return REF_VALUE(pairs);
}

static Value describe_user(UNUSED Context *context, Value *arguments) {
    const struct passwd *account = getpwuid(getuid());
    if (!account) return REF_VALUE(string_from_text("?"));
    return REF_VALUE(string_from_text(arguments[0].i ? account->pw_dir : account->pw_name));
}

// Like a PrintStream, it ignores failure.
static Value write_bytes(Context *context, Value *arguments) {
    int32_t left = arguments[3].i;
    const uint8_t *bytes = require_bytes(context, arguments[1], arguments[2].i, left);
    while (bytes && left > 0) {
        ssize_t written = write(arguments[0].i, bytes, left);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) break;
        bytes += written;
        left -= written;
    }
    return VOID_VALUE;
}

static Value read_file(Context *context, Value *arguments) {
    char *path = require_text(context, arguments[0]);
    Bytes content = {0};
    Object *array =
        path && bytes_add_file(&content, path) ? allocate_byte_array(context, &content) : NULL;
    bytes_clear(&content);
    free(path);
    return REF_VALUE(array);
}

// As jdk.internal.vm.VM names them.
enum { FILE_MISSING = -1, FILE_FOLDER = -2, FILE_SPECIAL = -3 };

static Value file_size(Context *context, Value *arguments) {
    char *path = require_text(context, arguments[0]);
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    free(path);
    if (!exists) return LONG_VALUE(FILE_MISSING);
    if (S_ISREG(status.st_mode)) return LONG_VALUE(status.st_size);
    return LONG_VALUE(S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL);
}

static Value unpark_after_collections(Context *context, Value *arguments) {
    if (require_instance(context, arguments[0].ref, library.thread))
        cleaner_thread = arguments[0].ref;
    return VOID_VALUE;
}

const IntrinsicEntry system_intrinsics[] = {
    {"java/lang/System", "nanoTime", nano_time},
    {"java/lang/System", "currentTimeMillis", current_time_millis},
    {"java/lang/System", "getenv", get_environment},
    {"java/lang/Runtime", "availableProcessors", available_processors},
    {"java/lang/Runtime", "gc", collect},
    {"java/lang/Runtime", "freeMemory", free_memory},
    {"java/lang/Runtime", "totalMemory", heap_limit},
    {"java/lang/Runtime", "maxMemory", heap_limit},
    {"jdk/internal/vm/VM", "properties", list_properties},
    {"jdk/internal/vm/VM", "describeUser", describe_user},
    {"jdk/internal/vm/VM", "write", write_bytes},
    {"jdk/internal/vm/VM", "readFile", read_file},
    {"jdk/internal/vm/VM", "fileSize", file_size},
    {"jdk/internal/vm/VM", "unparkAfterCollections", unpark_after_collections},
    {0},
};
