#include "os/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

void *os_allocate_huge(size_t size) {
    size = (size + OS_HUGE_PAGE - 1) / OS_HUGE_PAGE * OS_HUGE_PAGE;
    void *block = aligned_alloc(OS_HUGE_PAGE, size);
#ifdef MADV_HUGEPAGE
    if (block) {
        madvise(block, size, MADV_HUGEPAGE);
    }
#endif
    return block;
}

const char *os_find_bytes(const char *bytes, size_t size, const char *needle, size_t needle_size) {
    return size > 0 ? memmem(bytes, size, needle, needle_size) : NULL;
}

const char *os_find_last_byte(const char *bytes, size_t size, char byte) {
#ifdef __linux__
    return size > 0 ? memrchr(bytes, byte, size) : NULL;
#else
    while (size > 0 && bytes[size - 1] != byte) {
        size--;
    }
    return size > 0 ? bytes + size - 1 : NULL;
#endif
}
