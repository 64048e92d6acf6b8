#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

_Noreturn void out_of_memory(void) {
    fputs("citevet: out of memory\n", stderr);
    _Exit(2);
}

static void *checked(void *block) {
    if (!block) {
        out_of_memory();
    }
    return block;
}

void *allocate(size_t size) {
    return checked(malloc(larger(size, 1)));
}

void *allocate_zeroed(size_t count, size_t size) {
    return checked(calloc(larger(count, 1), size));
}

void *allocate_huge(size_t size) {
    size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *block = checked(aligned_alloc(HUGE_PAGE, size));
#ifdef MADV_HUGEPAGE
    madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void *reallocate(void *block, size_t size) {
    return checked(realloc(block, larger(size, 1)));
}

char *copy_string(const char *text) {
    return checked(strdup(text));
}

char *format_string(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(size < 0 ? NULL : text);
}
