#include "input/bytes.h"

#include "model/limits.h"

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

bool bytes_count_unpacked(ByteStream *stream, size_t size) {
    ByteStream *file = stream->archive ? stream->archive : stream;
    file->unpacked_size += size;
    if (file->unpacked_size <= FREE_UNPACKING + (uint64_t)MOST_UNPACKING * file->stored_size) {
        return true;
    }
    fail(file, PAST_UNPACKING_LIMIT);
    fail(stream, PAST_UNPACKING_LIMIT);
    return false;
}

static void fail_to_unpack(ByteStream *stream, const Unpacker *unpacker) {
    Slice reason = slice_trim(slice_of(unpacker_failure(unpacker)));
    char *message = format_string("it cannot be unpacked, and may be cut off or damaged (%.*s)",
                                  SLICE_PRINTF(reason));
    fail(stream, stream->archive && stream->archive->failure ? stream->archive->failure : message);
    free(message);
}

// What the member takes in the file is what the file gives up while the member is read.
static size_t read_member(ByteStream *stream, char *out, size_t size) {
    const ByteStream *file = stream->archive;
    size_t stored_before = file->stored_size;
    size_t count = unpacker_read(stream->member, out, size);
    stream->stored_size += file->stored_size - stored_before;
    if (unpacker_failure(stream->member)) {
        fail_to_unpack(stream, stream->member);
    }
    bool is_counted = file->gzip || file->unpacker;
    if ((!is_counted && !bytes_count_unpacked(stream, count)) || count < size) {
        stream->member = NULL;
    }
    return count;
}

static size_t read_source(ByteStream *stream, char *out, size_t size) {
    if (stream->member) {
        return read_member(stream, out, size);
    }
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

static Slice feed_unpacker(void *user) {
    ByteStream *stream = user;
    Slice bytes = undelivered(stream, COMPRESSED_CHUNK);
    stream->delivered += bytes.size;
    return bytes;
}

// Without libarchive, a file that needs it stays as it is.
static void notice_compression(ByteStream *stream) {
    enum { MAGIC_BYTES = 10 };
    Packing packing = packing_of(undelivered(stream, MAGIC_BYTES));
    if (packing == PACKED_BZIP2 || packing == PACKED_XZ || packing == PACKED_ZSTD) {
        stream->unpacker = unpacker_open(packing, feed_unpacker, stream);
        UnpackerEntry entry;
        stream->finished |= stream->unpacker && !unpacker_next(stream->unpacker, &entry);
        if (stream->unpacker && unpacker_failure(stream->unpacker)) {
            fail_to_unpack(stream, stream->unpacker);
        }
    } else if (packing == PACKED_GZIP) {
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
    notice_compression(stream);
}

void bytes_open_memory(ByteStream *stream, Slice memory) {
    *stream = (ByteStream){
        .file = OS_NO_FILE, .memory = memory, .reopenable = true, .expected_size = memory.size};
    notice_compression(stream);
}

void bytes_open_member(ByteStream *stream, ByteStream *archive, Unpacker *member) {
    *stream = (ByteStream){.file = OS_NO_FILE, .member = member, .archive = archive};
    notice_compression(stream);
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
        } else if (stream->between_members && compressed.data[0] != '\x1F') {
            fail(stream, "other data follows the end of the gzip stream");
        } else {
            total +=
                inflate_some(stream, compressed, out + total, smaller(size - total, LARGEST_STEP));
        }
    }
    return total;
}

static size_t read_unpacked(ByteStream *stream, char *out, size_t size) {
    if (stream->finished) {
        return 0;
    }
    size_t count = unpacker_read(stream->unpacker, out, size);
    stream->finished = count < size;
    if (unpacker_failure(stream->unpacker)) {
        fail_to_unpack(stream, stream->unpacker);
    }
    return count;
}

size_t bytes_read(ByteStream *stream, char *out, size_t size) {
    if (stream->gzip || stream->unpacker) {
        size_t count =
            stream->gzip ? read_gzip(stream, out, size) : read_unpacked(stream, out, size);
        bytes_count_unpacked(stream, count);
        return count;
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
    unpacker_close(stream->unpacker);
    free(stream->failure);
    buffer_free(&stream->ahead);
}
