#include "engine/replace.h"

#include "base/path.h"
#include "input/bytes.h"
#include "os/replace.h"

enum { CHUNK_BYTES = 1 << 16 };

char *read_whole_file(const char *file, Buffer *out) {
    ByteStream stream;
    bytes_open_raw(&stream, file);
    buffer_reserve(out, stream.expected_size + CHUNK_BYTES);
    for (size_t count = CHUNK_BYTES; count == CHUNK_BYTES; out->size += count) {
        count = bytes_read(&stream, buffer_reserve(out, CHUNK_BYTES), CHUNK_BYTES);
    }
    char *failure = stream.failure ? copy_string(stream.failure) : NULL;
    bytes_close(&stream);
    return failure;
}

typedef struct {
    const char *path;
    Slice bytes;
} Expected;

// It allocates nothing, so it cannot be abandoned while the temporary file exists.
static bool still_holds(void *user) {
    const Expected *expected = user;
    OsFile file;
    bool same = os_file_open(expected->path, &file) == 0;
    char chunk[CHUNK_BYTES];
    Slice rest = expected->bytes;
    for (size_t size = 1; same && size > 0; rest = slice_from(rest, size)) {
        same = os_file_read(file, chunk, sizeof chunk, &size) == 0 &&
               slice_equals((Slice){chunk, size}, slice_head(rest, size));
    }
    os_file_close(file);
    return same && rest.size == 0;
}

static const char *why_not_replaceable(const char *path) {
    OsFileInfo old;
    OsError error = os_path_info(path, &old);
    if (!error && old.kind != OS_REGULAR_FILE) {
        return "it is not a regular file";
    }
    error = error ? error : os_path_writable(path);
    return error && !os_error_is_missing(error) ? os_error_text(error) : NULL;
}

static char *replace(const char *path, Slice contents, const Slice *bytes) {
    Expected expected = {path, bytes ? *bytes : (Slice){0}};
    OsReplacement replacement = {path, contents.data, contents.size, bytes ? still_holds : NULL,
                                 &expected};
    OsError error = 0;
    switch (os_replace(&replacement, &error)) {
    case OS_NOT_CREATED:
        return format_string("no file can be made in its folder: %s", os_error_text(error));
    case OS_NOT_WRITTEN:
        return copy_string(os_error_text(error));
    case OS_CALLED_OFF:
        return copy_string("it was changed by something else in the meantime");
    default:
        return NULL;
    }
}

bool replace_file(const char *path, Slice contents, const Slice *expected, char **error) {
    Arena arena = {0};
    const char *real = path_resolved(&arena, path);
    const char *fault = why_not_replaceable(real);
    *error = fault ? copy_string(fault) : replace(real, contents, expected);
    arena_free(&arena);
    return !*error;
}
