#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void buffer_grow(Buffer *buffer, size_t extra) {
    size_t capacity = larger(buffer->size + extra + 1, larger(buffer->capacity * 2, 128));
    buffer->data = reallocate(buffer->data, capacity);
    buffer->capacity = capacity;
}

void buffer_add_number(Buffer *buffer, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    buffer_add(buffer, (Slice){digits + start, sizeof digits - start});
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    for (size_t room = 127;;) {
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(buffer_reserve(buffer, room), room + 1, format, arguments);
        va_end(arguments);
        if (written < 0) {
            out_of_memory();
        }
        if ((size_t)written <= room) {
            buffer->size += (size_t)written;
            return;
        }
        room = (size_t)written;
    }
}

char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
