#include "util/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void reserve(Bytes *bytes, size_t more) {
    if (bytes->data && bytes->length + more <= bytes->capacity) return;
    bytes->capacity = bytes->capacity * 2 + more;
    bytes->data = must_realloc(bytes->data, bytes->capacity);
}

void bytes_add(Bytes *bytes, const void *data, size_t length) {
    reserve(bytes, length);
    if (length) memcpy(bytes->data + bytes->length, data, length);
    bytes->length += length;
}

void bytes_add_u1(Bytes *bytes, uint8_t value) {
    bytes_add(bytes, &value, 1);
}

void bytes_add_u2(Bytes *bytes, uint16_t value) {
    bytes_add_u1(bytes, value >> 8);
    bytes_add_u1(bytes, value);
}

void bytes_add_u4(Bytes *bytes, uint32_t value) {
    bytes_add_u2(bytes, value >> 16);
    bytes_add_u2(bytes, value);
}

void bytes_clear(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}

static bool add_open_file(Bytes *bytes, int file) {
    struct stat status;
    if (fstat(file, &status) != 0) return false;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    reserve(bytes, status.st_size);
    for (size_t left = status.st_size; left > 0;) {
        ssize_t got = read(file, bytes->data + bytes->length, left);
        if (got <= 0) return got == 0;
        bytes->length += got;
        left -= got;
    }
    return true;
}

bool bytes_add_file(Bytes *bytes, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    bool whole = add_open_file(bytes, file);
    close(file);
    return whole;
}
