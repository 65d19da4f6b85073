// The file of a recording: a row of chunks, each with its own header, metadata and constants.
// It is whole after every call, so a run may end in any way and leave a file that can be read.
#pragma once

#include "util/bytes.h"

// Replaces the file, and begins no chunk. False after a message.
bool chunk_file_open(const char *path, uint64_t size_limit);
// False also once the limit or a failed write has ended the recording, with a message.
bool chunk_file_is_open(void);

// Ends the current chunk, if there is one.
void chunk_begin(void);
// `pools` holds that many pools of constants.
void chunk_add_constants(const Bytes *pools, int count);
void chunk_add_event(const Bytes *record);
