// A growing run of bytes, which owns them. A zeroed Buffer is empty and ready for use.
#pragma once

#include "base/memory.h"
#include "base/slice.h"

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Makes room for `extra` more bytes and a NUL, and returns where they go.
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (!buffer->data || buffer->capacity - buffer->size <= extra) {
        buffer_grow(buffer, extra);
    }
    return buffer->data + buffer->size;
}

static inline void buffer_add(Buffer *buffer, Slice text) {
    if (text.size > 0) {
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
        buffer->size += text.size;
    }
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_add_string(Buffer *buffer, const char *text) {
    buffer_add(buffer, slice_of(text));
}

void buffer_add_number(Buffer *buffer, uint64_t number);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

// The contents, valid until the next change: as a slice, or with a NUL after them.
static inline Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->data ? buffer->data : "", buffer->size};
}
char *buffer_string(Buffer *buffer);

void buffer_free(Buffer *buffer);
