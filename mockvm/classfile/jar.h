// A JAR file, mapped into memory. Entries are stored or deflated; ZIP64 is not read.
#pragma once

#include "util/bytes.h"

typedef struct Jar Jar;

// NULL if the file cannot be read or its directory is damaged.
Jar *jar_open(const char *path);
void jar_close(Jar *jar);
// Whether a class file lies directly in the folder.
bool jar_has_package(const Jar *jar, const char *package);
// Appends an entry's content. False, with nothing appended, if it is absent or damaged.
bool jar_read(const Jar *jar, const char *name, Bytes *content);
