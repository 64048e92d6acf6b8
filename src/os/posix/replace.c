#include "os/replace.h"

#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

enum { MOST_NAMES_TRIED = 10000 };

static bool write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t written = 0; written < size;) {
        ssize_t count = write(descriptor, bytes + written, size - written);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        written += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

#ifdef __linux__
// An access control list is an extended attribute. Without it, some people would lose their rights,
// and the file's group would gain theirs. Security labels are the system's to give.
static bool copy_attributes(int descriptor, const char *path) {
    static const char SECURITY[] = "security.";
    fremovexattr(descriptor, "system.posix_acl_access"); // the one that its folder gave it
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
    ssize_t end = listxattr(path, names, sizeof names);
    bool copied = true;
    for (ssize_t at = 0; at < end && copied; at += (ssize_t)strlen(names + at) + 1) {
        if (strncmp(names + at, SECURITY, strlen(SECURITY)) != 0) {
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

static bool copy_permissions(int descriptor, const char *path, const struct stat *old) {
    // Only root can give a file away, but anyone in its group can keep that.
    bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                 fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return (owned || errno == EPERM || errno == EINVAL) && copy_attributes(descriptor, path) &&
           fchmod(descriptor, old->st_mode & 07777) == 0;
}

// mkstemp() takes no mode, and the umask cannot be read without changing it for every thread.
static int create_beside(const char *path, mode_t mode, char temporary[OS_PATH_BYTES]) {
    int folder_size = (int)(strrchr(path, '/') - path);
    for (int attempt = 0; attempt < MOST_NAMES_TRIED; attempt++) {
        if (snprintf(temporary, OS_PATH_BYTES, "%.*s/.citevet-%ld-%d", folder_size, path,
                     (long)getpid(), attempt) >= OS_PATH_BYTES) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
    return -1;
}

static OsReplaceResult write_and_rename(const OsReplacement *replacement, OsError *error) {
    const char *path = replacement->path;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    char temporary[OS_PATH_BYTES];
    int descriptor = create_beside(path, exists ? 0600 : 0666, temporary);
    if (descriptor < 0) {
        *error = errno;
        return OS_NOT_CREATED;
    }
    bool written = write_all(descriptor, replacement->bytes, replacement->size) &&
                   (!exists || copy_permissions(descriptor, path, &old)) && fsync(descriptor) == 0;
    *error = written ? 0 : errno;
    if (close(descriptor) != 0 && !*error) {
        *error = errno;
    }
    if (!*error && (!replacement->confirm || replacement->confirm(replacement->user))) {
        if (rename(temporary, path) == 0) {
            return OS_REPLACED;
        }
        *error = errno;
    }
    unlink(temporary);
    return *error ? OS_NOT_WRITTEN : OS_CALLED_OFF;
}

OsReplaceResult os_replace(const OsReplacement *replacement, OsError *error) {
    // An interrupt waits until the temporary file has been renamed or removed.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    OsReplaceResult result = write_and_rename(replacement, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}
