#include "recorder/encoding.h"

#include "runtime/strings.h"

enum { MORE = 0x80, TEXT_NULL = 0, TEXT_CHARS = 4 };

// Seven bits a byte, lowest first. A ninth byte has all eight.
void put_number(Bytes *out, int64_t number) {
    uint8_t bytes[9];
    size_t count = 0;
    uint64_t rest = (uint64_t)number;
    for (; rest >= MORE && count < 8; rest >>= 7)
        bytes[count++] = (uint8_t)rest | MORE;
    bytes[count++] = (uint8_t)rest;
    bytes_add(out, bytes, count);
}

// Of the format's encodings, only this one holds every Java string.
void put_text(Bytes *out, const char *text) {
    bytes_add_u1(out, text ? TEXT_CHARS : TEXT_NULL);
    if (!text) return;
    int32_t count;
    uint16_t *chars = text_to_chars(text, &count);
    put_number(out, count);
    for (int32_t i = 0; i < count; i++)
        put_number(out, chars[i]);
    free(chars);
}

size_t begin_record(Bytes *out, int type) {
    size_t position = out->length;
    bytes_add_u4(out, 0);
    put_number(out, type);
    return position;
}

void end_record(Bytes *out, size_t position) {
    set_record_size(out, position, out->length - position);
}

void set_record_size(Bytes *out, size_t position, size_t size) {
    for (int i = 0; i < RECORD_SIZE_BYTES; i++, size >>= 7)
        out->data[position + i] = (size & 0x7f) | (i < RECORD_SIZE_BYTES - 1 ? MORE : 0);
}
