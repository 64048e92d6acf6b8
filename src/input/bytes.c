#include "input/bytes.h"

#define ZLIB_CONST
#include <zlib.h>

enum { COMPRESSED_CHUNK = 64 * 1024, LARGEST_STEP = 1 << 30, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

static void fail(ByteStream *stream, const char *reason) {
    if (!stream->failure) {
        stream->failure = copy_string(reason);
    }
    stream->finished = true;
}

static void close_file(ByteStream *stream) {
    os_file_close(stream->file);
    stream->file = OS_NO_FILE;
}

static size_t read_source(ByteStream *stream, char *out, size_t size) {
    size_t total = smaller(size, stream->memory.size);
    if (total > 0) {
        memcpy(out, stream->memory.data, total);
        stream->memory = slice_from(stream->memory, total);
    }
    while (total < size && stream->file != OS_NO_FILE) {
        size_t count = 0;
        OsError error = os_file_read(stream->file, out + total, size - total, &count);
        total += count;
        if (error) {
            fail(stream, os_error_text(error));
        }
        if (count == 0) {
            close_file(stream);
        }
    }
    stream->stored_size += total;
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
    *stream = (ByteStream){0};
    OsError error = is_standard_input ? os_file_open_standard_input(&stream->file)
                                      : os_file_open(path, &stream->file);
    OsFileInfo info = {0};
    if (error) {
        fail(stream, os_error_text(error));
    } else if (!is_standard_input) {
        os_file_info(stream->file, &info);
    }
    stream->reopenable = info.kind == OS_REGULAR_FILE;
    stream->expected_size = stream->reopenable ? (size_t)info.size : 0;
}

void bytes_open(ByteStream *stream, const char *path) {
    bytes_open_raw(stream, path);
    notice_gzip(stream);
}

void bytes_open_memory(ByteStream *stream, Slice memory) {
    *stream = (ByteStream){
        .file = OS_NO_FILE, .memory = memory, .reopenable = true, .expected_size = memory.size};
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
    close_file(stream);
    if (stream->gzip) {
        inflateEnd(stream->gzip);
    }
    free(stream->gzip);
    free(stream->failure);
    buffer_free(&stream->ahead);
}
