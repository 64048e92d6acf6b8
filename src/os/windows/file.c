#include "os/file.h"

#include "os/windows/system.h"

#include <errno.h>

enum { LARGEST_READ = 1 << 30 };

static HANDLE handle_of(OsFile file) {
    return (HANDLE)file; // NOLINT(performance-no-int-to-ptr): it is a number in any case
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

OsError os_file_info(OsFile file, OsFileInfo *info) {
    *info = (OsFileInfo){0};
    DWORD type = GetFileType(handle_of(file));
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR) {
        info->kind = OS_SPECIAL_FILE;
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION status;
    if (!GetFileInformationByHandle(handle_of(file), &status)) {
        return error_unless(false);
    }
    info->kind = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR_FILE;
    info->size = joined(status.nFileSizeHigh, status.nFileSizeLow);
    info->device = status.dwVolumeSerialNumber;
    info->number = joined(status.nFileIndexHigh, status.nFileIndexLow);
    info->changed =
        joined(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime);
    return 0;
}

static OsError open_for(const char *path, DWORD access, OsFile *file) {
    *file = (OsFile)open_existing(path, access);
    return error_unless(*file != OS_NO_FILE);
}

OsError os_path_info(const char *path, OsFileInfo *info) {
    *info = (OsFileInfo){0};
    OsFile file = OS_NO_FILE;
    OsError error = open_for(path, FILE_READ_ATTRIBUTES, &file);
    error = error ? error : os_file_info(file, info);
    os_file_close(file);
    return error;
}

OsError os_standard_input_info(OsFileInfo *info) {
    return os_file_info((OsFile)GetStdHandle(STD_INPUT_HANDLE), info);
}

OsFileKind os_path_kind(const char *path) {
    OsFileInfo info;
    os_path_info(path, &info);
    return info.kind;
}

static OsError try_to_open(const char *path, DWORD access) {
    OsFile file = OS_NO_FILE;
    OsError error = open_for(path, access, &file);
    os_file_close(file);
    return error;
}

OsError os_path_readable(const char *path) {
    return try_to_open(path, FILE_READ_DATA);
}

OsError os_path_writable(const char *path) {
    return try_to_open(path, FILE_WRITE_DATA);
}

OsError os_file_open(const char *path, OsFile *file) {
    return open_for(path, GENERIC_READ, file);
}

OsError os_file_open_standard_input(OsFile *file) {
    HANDLE process = GetCurrentProcess();
    HANDLE copy = NULL;
    bool copied = DuplicateHandle(process, GetStdHandle(STD_INPUT_HANDLE), process, &copy, 0, FALSE,
                                  DUPLICATE_SAME_ACCESS);
    *file = copied ? (OsFile)copy : OS_NO_FILE;
    return error_unless(copied);
}

OsError os_file_read(OsFile file, char *out, size_t size, size_t *count) {
    DWORD done = 0;
    DWORD wanted = size < LARGEST_READ ? (DWORD)size : LARGEST_READ;
    bool succeeded = false;
    // An empty write to a pipe arrives as an empty read. A pipe's end arrives as an error.
    do {
        succeeded = ReadFile(handle_of(file), out, wanted, &done, NULL);
    } while (succeeded && done == 0 && wanted > 0 &&
             PeekNamedPipe(handle_of(file), NULL, 0, NULL, NULL, NULL));
    *count = done;
    return error_unless(succeeded || GetLastError() == ERROR_BROKEN_PIPE);
}

void os_file_close(OsFile file) {
    if (file != OS_NO_FILE) {
        CloseHandle(handle_of(file));
    }
}

OsError os_file_create(const char *path, FILE **stream) {
    WidePath wide;
    *stream = _wfopen(widen(path, &wide), L"wbN");
    return *stream ? 0 : _doserrno == ERROR_SHARING_VIOLATION ? EBUSY : errno;
}

OsError os_file_remove(const char *path) {
    WidePath wide;
    return error_unless(DeleteFileW(widen(path, &wide)));
}
