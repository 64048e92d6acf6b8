#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

// The web page gives the program files, and no standard input.
#ifdef __wasi__
#define F_DUPFD_CLOEXEC (-1)
#endif

enum { LARGEST_READ = 1 << 30 };

static OsError error_unless(bool succeeded) {
    return succeeded ? 0 : errno;
}

static OsError describe(int result, const struct stat *status, OsFileInfo *info) {
    *info = (OsFileInfo){0};
    if (result != 0) {
        return errno;
    }
    info->kind = S_ISREG(status->st_mode)   ? OS_REGULAR_FILE
                 : S_ISDIR(status->st_mode) ? OS_FOLDER
                                            : OS_SPECIAL_FILE;
    info->size = (uint64_t)status->st_size;
    info->device = (uint64_t)status->st_dev;
    info->number = (uint64_t)status->st_ino;
    info->changed =
        (uint64_t)status->st_ctim.tv_sec * 1000000000U + (uint64_t)status->st_ctim.tv_nsec;
    return 0;
}

OsError os_path_info(const char *path, OsFileInfo *info) {
    struct stat status;
    return describe(stat(path, &status), &status, info);
}

OsError os_file_info(OsFile file, OsFileInfo *info) {
    struct stat status;
    return describe(fstat((int)file, &status), &status, info);
}

OsError os_standard_input_info(OsFileInfo *info) {
    return os_file_info(STDIN_FILENO, info);
}

OsFileKind os_path_kind(const char *path) {
    OsFileInfo info;
    os_path_info(path, &info);
    return info.kind;
}

OsError os_path_readable(const char *path) {
    return error_unless(access(path, R_OK) == 0);
}

OsError os_path_writable(const char *path) {
    return error_unless(access(path, W_OK) == 0);
}

OsError os_file_open(const char *path, OsFile *file) {
    *file = open(path, O_RDONLY | O_CLOEXEC);
    return error_unless(*file != OS_NO_FILE);
}

OsError os_file_open_standard_input(OsFile *file) {
    *file = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    return error_unless(*file != OS_NO_FILE);
}

OsError os_file_read(OsFile file, char *out, size_t size, size_t *count) {
    ssize_t result = 0;
    do {
        result = read((int)file, out, size < LARGEST_READ ? size : LARGEST_READ);
    } while (result < 0 && errno == EINTR);
    *count = result > 0 ? (size_t)result : 0;
    return error_unless(result >= 0);
}

void os_file_close(OsFile file) {
    if (file != OS_NO_FILE) {
        close((int)file);
    }
}

OsError os_file_create(const char *path, FILE **stream) {
    *stream = fopen(path, "we");
    return error_unless(*stream != NULL);
}

OsError os_file_remove(const char *path) {
    return error_unless(unlink(path) == 0);
}
