#include "os/windows/system.h"

#include <ctype.h>
#include <string.h>

static const char SEPARATORS[] = "/\\";

static bool is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

size_t os_path_root_size(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':') {
        return is_separator(path[2]) ? 3 : 2;
    }
    if (!is_separator(path[0]) || !is_separator(path[1])) {
        return is_separator(path[0]);
    }
    size_t size = 2; // of "//server/share/"
    for (int part = 0; part < 2; part++) {
        size += strcspn(path + size, SEPARATORS);
        size += path[size] != '\0';
    }
    return size;
}

bool os_path_resolve(const char *path, char resolved[OS_PATH_BYTES]) {
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    WidePath final;
    DWORD size = GetFinalPathNameByHandleW(file, final.text, OS_PATH_BYTES, 0);
    CloseHandle(file);
    if (size == 0) {
        // The drives of some cloud services cannot answer that, and have no links either.
        WidePath wide;
        size = GetFullPathNameW(widen(path, &wide), OS_PATH_BYTES, final.text, NULL);
    }
    return size > 0 && size < OS_PATH_BYTES && narrow(final.text, resolved);
}
