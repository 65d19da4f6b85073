// Numbers, strings and records as a JFR file spells them.
#pragma once

#include "util/bytes.h"

// A record's size is padded to this many bytes, so that it can be filled in afterwards.
#define RECORD_SIZE_BYTES 4

void put_number(Bytes *out, int64_t number);
// `text` is modified UTF-8, or NULL.
void put_text(Bytes *out, const char *text);

// Gives the record's position, for `end_record`.
size_t begin_record(Bytes *out, int type);
void end_record(Bytes *out, size_t position);
// For a record that goes on past the bytes at hand.
void set_record_size(Bytes *out, size_t position, size_t size);
