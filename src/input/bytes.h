// The bytes of a file, standard input, a buffer or an archive's member, decompressed if they are
// compressed.
// The caller owns a ByteStream, which owns its file and closes it at the end.
#pragma once

#include "base/buffer.h"
#include "input/unpacker.h"
#include "os/file.h"

typedef struct ByteStream {
    OsFile file;                // OS_NO_FILE for a buffer, and after the end
    Slice memory;               // what is left of the buffer
    Unpacker *member;           // stands at the member, until its end; or NULL
    struct ByteStream *archive; // what that reads from
    uint64_t unpacked_size;     // of all that has come out of the file, for the limit on that
    size_t expected_size;       // before decompression; 0 if it is not known
    size_t stored_size;         // how many such bytes have been read so far
    bool reopenable;
    char *failure; // why reading stopped early, or NULL

    Buffer ahead;     // read from the source but not yet delivered
    size_t delivered; // from the front of `ahead`
    struct z_stream_s *gzip;
    Unpacker *unpacker; // for other compression
    bool between_members;
    bool finished;
} ByteStream;

void bytes_open(ByteStream *stream, const char *path);
void bytes_open_raw(ByteStream *stream, const char *path); // it stays compressed
void bytes_open_memory(ByteStream *stream, Slice memory);

void bytes_open_member(ByteStream *stream, ByteStream *archive, Unpacker *member);

// Counts unpacked bytes against the limit. Past it, the stream fails and this returns false.
bool bytes_count_unpacked(ByteStream *stream, size_t size);

// Reads `size` bytes, or fewer at the end or on a failure.
size_t bytes_read(ByteStream *stream, char *out, size_t size);

void bytes_close(ByteStream *stream);
