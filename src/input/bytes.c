#include "input/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { COMPRESSED_CHUNK = 64 * 1024, LARGEST_STEP = 1 << 30, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

static void fail(ByteStream *stream, const char *reason) {
    if (!stream->failure) {
        stream->failure = copy_string(reason);
    }
    stream->finished = true;
}

static void fail_with_errno(ByteStream *stream) {
    fail(stream, strerror(errno));
}

static void close_descriptor(ByteStream *stream) {
    if (stream->descriptor >= 0) {
        close(stream->descriptor);
    }
    stream->descriptor = -1;
}

static size_t read_source(ByteStream *stream, char *out, size_t size) {
    size_t total = smaller(size, stream->memory.size);
    if (total > 0) {
        memcpy(out, stream->memory.data, total);
        stream->memory = slice_from(stream->memory, total);
    }
    while (total < size && stream->descriptor >= 0) {
        ssize_t count = read(stream->descriptor, out + total, smaller(size - total, LARGEST_STEP));
        if (count > 0) {
            total += (size_t)count;
        } else if (count == 0) {
            close_descriptor(stream);
        } else if (errno != EINTR) {
            fail_with_errno(stream);
            close_descriptor(stream);
        }
    }
    return total;
}

static Slice undelivered(ByteStream *stream, size_t chunk) {
    if (stream->delivered == stream->ahead.size && chunk > 0) {
        stream->delivered = stream->ahead.size = 0;
        stream->ahead.size = read_source(stream, buffer_reserve(&stream->ahead, chunk), chunk);
    }
    return slice_from(buffer_slice(&stream->ahead), stream->delivered);
}

static void notice_gzip(ByteStream *stream) {
    if (slice_is(undelivered(stream, 2), "\x1F\x8B")) {
        stream->gzip = allocate_zeroed(1, sizeof *stream->gzip);
        if (inflateInit2(stream->gzip, GZIP_WINDOW_BITS) != Z_OK) {
            out_of_memory();
        }
    }
}

void bytes_open_raw(ByteStream *stream, const char *path) {
    bool is_standard_input = strcmp(path, "-") == 0;
    *stream = (ByteStream){.descriptor = is_standard_input ? dup(STDIN_FILENO)
                                                           : open(path, O_RDONLY | O_CLOEXEC)};
    if (stream->descriptor < 0) {
        fail_with_errno(stream);
    }
    struct stat status;
    stream->reopenable = !is_standard_input && stream->descriptor >= 0 &&
                         fstat(stream->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    stream->expected_size = stream->reopenable ? (size_t)status.st_size : 0;
}

void bytes_open(ByteStream *stream, const char *path) {
    bytes_open_raw(stream, path);
    notice_gzip(stream);
}

void bytes_open_memory(ByteStream *stream, Slice memory) {
    *stream = (ByteStream){
        .descriptor = -1, .memory = memory, .reopenable = true, .expected_size = memory.size};
    notice_gzip(stream);
}

static size_t inflate_some(ByteStream *stream, Slice compressed, char *out, size_t size) {
    z_stream *gzip = stream->gzip;
    gzip->next_in = (const Bytef *)compressed.data;
    gzip->avail_in = (uInt)compressed.size;
    gzip->next_out = (Bytef *)out;
    gzip->avail_out = (uInt)size;
    int result = inflate(gzip, Z_NO_FLUSH);
    stream->delivered += compressed.size - gzip->avail_in;
    stream->between_members = result == Z_STREAM_END;
    if (result == Z_STREAM_END) {
        inflateReset(gzip);
    } else if (result != Z_OK) {
        fail(stream,
             result == Z_BUF_ERROR ? "the gzip stream is cut off" : "the gzip stream is damaged");
    }
    return (size_t)((char *)gzip->next_out - out);
}

static size_t read_gzip(ByteStream *stream, char *out, size_t size) {
    size_t total = 0;
    while (total < size && !stream->finished) {
        Slice compressed = undelivered(stream, COMPRESSED_CHUNK);
        if (stream->between_members && compressed.size == 0) {
            stream->finished = true;
        } else if (stream->between_members && compressed.data[0] == '\0') {
            stream->delivered++; // archivers pad with zeros
        } else {
            total +=
                inflate_some(stream, compressed, out + total, smaller(size - total, LARGEST_STEP));
        }
    }
    return total;
}

size_t bytes_read(ByteStream *stream, char *out, size_t size) {
    if (stream->gzip) {
        return read_gzip(stream, out, size);
    }
    Slice first = slice_head(undelivered(stream, 0), size);
    memcpy(out, first.data, first.size);
    stream->delivered += first.size;
    return first.size + read_source(stream, out + first.size, size - first.size);
}

void bytes_close(ByteStream *stream) {
    close_descriptor(stream);
    if (stream->gzip) {
        inflateEnd(stream->gzip);
    }
    free(stream->gzip);
    free(stream->failure);
    buffer_free(&stream->ahead);
}
