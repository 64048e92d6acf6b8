#include "base/memory.h"

#include "os/jump.h"
#include "os/thread.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local jmp_buf *way_out;

bool memory_suffices(void (*work)(void *argument), void *argument) {
    jmp_buf *outer = way_out;
    size_t locks = os_locks_held();
    jmp_buf here;
    if (setjmp(here)) {
        way_out = outer;
        os_unlock_down_to(locks);
        return false;
    }
    way_out = &here;
    work(argument);
    way_out = outer;
    return true;
}

_Noreturn void out_of_memory(void) {
    if (!way_out) {
        abort(); // a mistake in the code: see memory.h
    }
    longjmp(*way_out, 1);
}

void *obtained(void *block) {
    if (!block) {
        out_of_memory();
    }
    return block;
}

void *allocate(size_t size) {
    return obtained(malloc(larger(size, 1)));
}

void *allocate_zeroed(size_t count, size_t size) {
    return obtained(calloc(larger(count, 1), size));
}

void *allocate_huge(size_t size) {
    return obtained(os_allocate_huge(size));
}

void *reallocate(void *block, size_t size) {
    return obtained(realloc(block, larger(size, 1)));
}

char *copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size), text, size);
}

char *format_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = obtained(size < 0 ? NULL : malloc((size_t)size + 1));
    va_start(arguments, format);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return text;
}
