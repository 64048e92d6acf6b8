#include "os/windows/system.h"

#include <errno.h>
#include <string.h>

// Longer paths need a prefix that switches off all of Windows' parsing, so they are parsed first.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

static void prefix_if_long(WidePath *wide) {
    WidePath full;
    DWORD size = GetFullPathNameW(wide->text, OS_PATH_BYTES, full.text, NULL);
    if (size <= LONGEST_PLAIN_PATH || size >= OS_PATH_BYTES - 8 || full.text[2] == L'?') {
        return;
    }
    bool is_shared = full.text[0] == L'\\';
    wcscpy(wide->text, is_shared ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide->text, full.text + is_shared);
}

const wchar_t *widen(const char *path, WidePath *wide) {
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, OS_PATH_BYTES) == 0) {
        wide->text[0] = L'\0';
    }
    prefix_if_long(wide);
    return wide->text;
}

void use_forward_slashes(char *path) {
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

bool narrow(const wchar_t *wide, char path[OS_PATH_BYTES]) {
    bool is_shared = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    wide += is_shared ? 6 : wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0;
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, OS_PATH_BYTES, NULL, NULL) == 0) {
        return false;
    }
    if (is_shared) {
        path[0] = '/';
    }
    use_forward_slashes(path);
    return true;
}

HANDLE open_existing(const char *path, DWORD access) {
    WidePath wide;
    return CreateFileW(widen(path, &wide), access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

OsError error_unless(bool succeeded) {
    switch (succeeded ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS:
        return succeeded ? 0 : EIO;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return EIO;
    }
}
