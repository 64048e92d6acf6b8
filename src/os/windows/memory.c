#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

// Large pages need a privilege that users lack.
void *os_allocate_huge(size_t size) {
    return malloc(size);
}

const char *os_find_bytes(const char *bytes, size_t size, const char *needle, size_t needle_size) {
    for (size_t at = 0; size > 0 && needle_size <= size - at; at++) {
        const char *start =
            needle_size > 0 ? memchr(bytes + at, needle[0], size - at - needle_size + 1) : bytes;
        if (!start || memcmp(start, needle, needle_size) == 0) {
            return start;
        }
        at = (size_t)(start - bytes);
    }
    return NULL;
}

const char *os_find_last_byte(const char *bytes, size_t size, char byte) {
    while (size > 0 && bytes[size - 1] != byte) {
        size--;
    }
    return size > 0 ? bytes + size - 1 : NULL;
}
