// Folders and JAR files in which class files are looked up. All zeros is an empty path.
#pragma once

#include "util/bytes.h"
#include "util/vector.h"

typedef struct {
    Vector entries;
} ClassPath;

typedef enum { PATH_UNUSABLE, PATH_FOLDER, PATH_JAR } PathKind;

// Appends one folder or JAR file, unless it is neither.
PathKind class_path_add(ClassPath *path, const char *location);
// Appends each part of a list with colons. An empty part is the working directory.
void class_path_add_all(ClassPath *path, const char *locations);
// Whether the first entry is a JAR file with a class in the package, such as "java/lang".
bool class_path_begins_with_package(const ClassPath *path, const char *package);
// Reads a file, such as "java/lang/Object.class", from the first entry that has it.
bool class_path_read(const ClassPath *path, const char *name, Bytes *content);
void class_path_clear(ClassPath *path);
