#include "classfile/class_path.h"

#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "built_files.h"
#include "check.h"

#define ENTRY_NAME "a/Entry.class"
#define ENTRY_TEXT "content, content, content, content"
#define OBJECT_FILE "java/lang/Object.class"

static void add_little(Bytes *bytes, uint64_t value, int size) {
    for (; size > 0; size--, value >>= 8)
        bytes_add_u1(bytes, value);
}

// What a local header and an entry of the directory have in common.
static void add_description(Bytes *jar, int method, size_t packed_length) {
    add_little(jar, 20, 4); // the version needed, and no flags
    add_little(jar, method, 2);
    add_little(jar, 0, 4); // the time
    add_little(jar, crc32(0, (const uint8_t *)ENTRY_TEXT, strlen(ENTRY_TEXT)), 4);
    add_little(jar, packed_length, 4);
    add_little(jar, strlen(ENTRY_TEXT), 4);
    add_little(jar, strlen(ENTRY_NAME), 4); // and no extra field
}

// An archive of one entry.
static Bytes make_jar(int method, const char *prefix, const char *comment) {
    enum { ZLIB_HEADER = 2, ZLIB_TRAILER = 4 };
    uint8_t compressed[100];
    uLongf length = sizeof compressed;
    CHECK(compress(compressed, &length, (const uint8_t *)ENTRY_TEXT, strlen(ENTRY_TEXT)) == Z_OK);
    length = method ? length - ZLIB_HEADER - ZLIB_TRAILER : strlen(ENTRY_TEXT);

    Bytes jar = {0};
    bytes_add(&jar, prefix, strlen(prefix));
    bytes_add(&jar, "PK\3\4", 4);
    add_description(&jar, method, length);
    bytes_add(&jar, ENTRY_NAME, strlen(ENTRY_NAME));
    bytes_add(&jar, method ? compressed + ZLIB_HEADER : (const uint8_t *)ENTRY_TEXT, length);

    size_t directory = jar.length;
    bytes_add(&jar, "PK\1\2\24\0", 6);
    add_description(&jar, method, length);
    add_little(&jar, 0, 14); // no comment, no attributes, and the header at offset 0
    bytes_add(&jar, ENTRY_NAME, strlen(ENTRY_NAME));

    size_t directory_size = jar.length - directory;
    bytes_add(&jar, "PK\5\6\0\0\0\0\1\0\1\0", 12);
    add_little(&jar, directory_size, 4);
    add_little(&jar, directory - strlen(prefix), 4);
    add_little(&jar, strlen(comment), 2);
    bytes_add(&jar, comment, strlen(comment));
    return jar;
}

typedef enum { UNUSABLE, ENTRY_ABSENT, ENTRY_ALTERED, ENTRY_INTACT, OUTCOME_COUNT } Outcome;

static Outcome try_jar(const Bytes *jar) {
    char *name = must_strdup(built_file("tests/jar-XXXXXX"));
    int file = mkstemp(name);
    CHECK(file >= 0 && write(file, jar->data, jar->length) == (ssize_t)jar->length);
    close(file);
    ClassPath path = {0};
    Bytes content = {0};
    Outcome outcome = class_path_add(&path, name) == PATH_JAR ? ENTRY_ABSENT : UNUSABLE;
    unlink(name);
    if (class_path_read(&path, ENTRY_NAME, &content)) {
        bool intact = content.length == strlen(ENTRY_TEXT) &&
                      !memcmp(content.data, ENTRY_TEXT, content.length);
        outcome = intact ? ENTRY_INTACT : ENTRY_ALTERED;
    } else {
        CHECK(content.length == 0);
    }
    bytes_clear(&content);
    class_path_clear(&path);
    free(name);
    return outcome;
}

static void test_jar(int method, const char *prefix, const char *comment, Outcome expected) {
    Bytes jar = make_jar(method, prefix, comment);
    CHECK(try_jar(&jar) == expected);
    bytes_clear(&jar);
}

static void test_damaged_jar(int method) {
    Bytes jar = make_jar(method, "", "");
    for (Bytes part = {.data = jar.data}; part.length < jar.length; part.length++) {
        CHECK(try_jar(&part) == UNUSABLE);
    }
    int outcomes[OUTCOME_COUNT] = {0};
    for (size_t at = 0; at < jar.length; at++) {
        jar.data[at] ^= 0xFF;
        outcomes[try_jar(&jar)]++;
        jar.data[at] ^= 0xFF;
    }
    CHECK(outcomes[UNUSABLE] > 0 && outcomes[ENTRY_ABSENT] > 0);
    bytes_clear(&jar);
}

static void test_library_jar_matches_its_folder(void) {
    ClassPath jar = {0}, folder = {0};
    Bytes from_jar = {0}, from_folder = {0};
    CHECK(class_path_add(&jar, built_file("mockvm/lib/classes.jar")) == PATH_JAR);
    CHECK(class_path_add(&folder, built_file("classlib")) == PATH_FOLDER);
    CHECK(class_path_add(&folder, built_file("absent")) == PATH_UNUSABLE);
    CHECK(class_path_add(&folder, built_file("classlib/" OBJECT_FILE)) == PATH_UNUSABLE);
    CHECK(class_path_read(&jar, OBJECT_FILE, &from_jar) &&
          class_path_read(&folder, OBJECT_FILE, &from_folder));
    CHECK(from_jar.length == from_folder.length &&
          !memcmp(from_jar.data, from_folder.data, from_jar.length));
    CHECK(!class_path_read(&jar, "java/lang/Object", &from_jar));
    CHECK(!class_path_read(&folder, "java/lang", &from_folder));
    bytes_clear(&from_jar);
    bytes_clear(&from_folder);
    class_path_clear(&jar);
    class_path_clear(&folder);
}

static void test_lists(void) {
    ClassPath path = {0};
    Bytes content = {0};
    CHECK(chdir(built_file("classlib/java")) == 0);
    class_path_add_all(&path, "absent:util");
    CHECK(class_path_read(&path, "List.class", &content) &&
          !class_path_read(&path, "lang/Object.class", &content));
    class_path_add_all(&path, "io:");
    CHECK(class_path_read(&path, "lang/Object.class", &content));
    bytes_clear(&content);
    class_path_clear(&path);
}

int main(void) {
    enum { STORED = 0, UNKNOWN_METHOD = 99 };
    test_jar(STORED, "", "", ENTRY_INTACT);
    test_jar(Z_DEFLATED, "", "", ENTRY_INTACT);
    test_jar(Z_DEFLATED, "#!/bin/sh\n", "a comment", ENTRY_INTACT);
    test_jar(UNKNOWN_METHOD, "", "", ENTRY_ABSENT);
    test_damaged_jar(STORED);
    test_damaged_jar(Z_DEFLATED);
    test_library_jar_matches_its_folder();
    test_lists(); // last, as it changes the working directory
    return 0;
}
