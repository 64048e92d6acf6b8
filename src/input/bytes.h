// The bytes of a file, standard input or a buffer, decompressed if they are gzip.
// The caller owns a ByteStream, which owns its file and closes it at the end.
#pragma once

#include "base/buffer.h"
#include "os/file.h"

typedef struct {
    OsFile file;          // OS_NO_FILE for a buffer, and after the end
    Slice memory;         // what is left of the buffer
    size_t expected_size; // before decompression; 0 if it is not known
    size_t stored_size;   // how many such bytes have been read so far
    bool reopenable;
    char *failure; // why reading stopped early, or NULL

    Buffer ahead;     // read from the source but not yet delivered
    size_t delivered; // from the front of `ahead`
    struct z_stream_s *gzip;
    bool between_members;
    bool finished;
} ByteStream;

void bytes_open(ByteStream *stream, const char *path);
void bytes_open_raw(ByteStream *stream, const char *path); // gzip stays compressed
void bytes_open_memory(ByteStream *stream, Slice memory);

// Reads `size` bytes, or fewer at the end or on a failure.
size_t bytes_read(ByteStream *stream, char *out, size_t size);

void bytes_close(ByteStream *stream);
