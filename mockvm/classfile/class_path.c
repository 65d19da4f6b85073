#include "classfile/class_path.h"

#include <sys/stat.h>
#include <unistd.h>

#include "classfile/jar.h"
#include "util/report.h"

// One of the two is NULL.
typedef struct {
    char *folder;
    Jar *jar;
} Entry;

PathKind class_path_add(ClassPath *path, const char *location) {
    struct stat status;
    Entry entry = {.jar = jar_open(location)};
    if (!entry.jar) {
        if (stat(location, &status) != 0 || !S_ISDIR(status.st_mode)) return PATH_UNUSABLE;
        entry.folder = must_strdup(location);
    }
    vector_push(&path->entries, must_copy(&entry, sizeof entry));
    return entry.jar ? PATH_JAR : PATH_FOLDER;
}

void class_path_add_all(ClassPath *path, const char *locations) {
    char *copy = must_strdup(locations), *rest = copy;
    for (const char *part; (part = strsep(&rest, ":"));) {
        // As on any JVM, an entry that does not exist is no mistake.
        if (class_path_add(path, *part ? part : ".") == PATH_UNUSABLE && access(part, F_OK) == 0)
            report("%s is left off the class path: it is unreadable, no JAR file, or in ZIP64 form",
                   part);
    }
    free(copy);
}

bool class_path_begins_with_package(const ClassPath *path, const char *package) {
    const Entry *first = path->entries.count ? path->entries.items[0] : NULL;
    return first && first->jar && jar_has_package(first->jar, package);
}

static bool read_from_folder(const char *folder, const char *name, Bytes *content) {
    char *file = text_format("%s/%s", folder, name);
    size_t length_before = content->length;
    bool found = bytes_add_file(content, file);
    if (!found) content->length = length_before;
    free(file);
    return found;
}

bool class_path_read(const ClassPath *path, const char *name, Bytes *content) {
    FOR_EACH(Entry, entry, &path->entries) {
        if (entry->jar ? jar_read(entry->jar, name, content)
                       : read_from_folder(entry->folder, name, content)) {
            return true;
        }
    }
    return false;
}

void class_path_clear(ClassPath *path) {
    FOR_EACH(Entry, entry, &path->entries) {
        jar_close(entry->jar);
        free(entry->folder);
        free(entry);
    }
    vector_clear(&path->entries);
}
