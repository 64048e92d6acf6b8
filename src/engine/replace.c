#include "engine/replace.h"

#include "base/path.h"
#include "input/bytes.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

enum { CHUNK_BYTES = 1 << 16 };

char *read_whole_file(const char *file, Buffer *out) {
    ByteStream stream;
    bytes_open_raw(&stream, file);
    for (size_t count = CHUNK_BYTES; count == CHUNK_BYTES; out->size += count) {
        count = bytes_read(&stream, buffer_reserve(out, CHUNK_BYTES), CHUNK_BYTES);
    }
    char *failure = stream.failure ? copy_string(stream.failure) : NULL;
    bytes_close(&stream);
    return failure;
}

static bool write_all(int descriptor, Slice bytes) {
    while (bytes.size > 0) {
        ssize_t count = write(descriptor, bytes.data, bytes.size);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = slice_from(bytes, count < 0 ? 0 : (size_t)count);
    }
    return true;
}

#ifdef __linux__
// An access control list is an extended attribute. Without it, some people would lose their rights,
// and the file's group would gain theirs. Security labels are the system's to give.
static bool copy_attributes(int descriptor, const char *path) {
    fremovexattr(descriptor, "system.posix_acl_access"); // the one that its folder gave it
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
    ssize_t end = listxattr(path, names, sizeof names);
    bool copied = true;
    for (ssize_t at = 0; at < end && copied; at += (ssize_t)strlen(names + at) + 1) {
        if (!slice_starts(slice_of(names + at), "security.")) {
            ssize_t size = getxattr(path, names + at, value, sizeof value);
            copied = size >= 0 && fsetxattr(descriptor, names + at, value, (size_t)size, 0) == 0;
        }
    }
    return copied;
}
#else
static bool copy_attributes(int descriptor, const char *path) {
    (void)descriptor;
    (void)path;
    return true;
}
#endif

static bool copy_permissions(int descriptor, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, 0666 & ~mask) == 0;
    }
    // Only root can give a file away, but anyone in its group can keep that.
    bool owned = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                 fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    return (owned || errno == EPERM || errno == EINVAL) && copy_attributes(descriptor, path) &&
           fchmod(descriptor, old.st_mode & 07777) == 0;
}

static bool still_holds(const char *path, Slice expected) {
    ByteStream stream;
    bytes_open_raw(&stream, path);
    char chunk[CHUNK_BYTES];
    bool same = true;
    for (size_t size = sizeof chunk; same && size > 0; expected = slice_from(expected, size)) {
        size = bytes_read(&stream, chunk, sizeof chunk);
        same = slice_equals((Slice){chunk, size}, slice_head(expected, sizeof chunk));
    }
    same = same && !stream.failure;
    bytes_close(&stream);
    return same;
}

static const char *write_and_rename(Arena *arena, const char *path, Slice contents,
                                    const Slice *expected) {
    char *temporary = arena_format(arena, "%s/.citevet-XXXXXX", path_folder(arena, path));
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        return arena_format(arena, "no file can be made in its folder: %s", strerror(errno));
    }
    bool written = write_all(descriptor, contents) && copy_permissions(descriptor, path) &&
                   fsync(descriptor) == 0;
    const char *fault = written ? NULL : strerror(errno);
    if (close(descriptor) != 0 && !fault) {
        fault = strerror(errno);
    }
    if (!fault && expected && !still_holds(path, *expected)) {
        fault = "it was changed by something else in the meantime";
    }
    if (!fault && rename(temporary, path) != 0) {
        fault = strerror(errno);
    }
    if (fault) {
        unlink(temporary);
    }
    return fault;
}

static const char *why_not_replaceable(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT ? NULL : strerror(errno);
    }
    if (!S_ISREG(old.st_mode)) {
        return "it is not a regular file";
    }
    return access(path, W_OK) == 0 ? NULL : strerror(errno);
}

bool replace_file(const char *path, Slice contents, const Slice *expected, char **error) {
    Arena arena = {0};
    const char *real = path_resolved(&arena, path);
    const char *fault = why_not_replaceable(real);
    if (!fault) {
        // An interrupt waits until the temporary file has been renamed or removed.
        sigset_t all;
        sigset_t before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        fault = write_and_rename(&arena, real, contents, expected);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    *error = fault ? copy_string(fault) : NULL;
    arena_free(&arena);
    return !fault;
}
