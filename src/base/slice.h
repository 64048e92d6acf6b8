// A borrowed run of bytes. It owns nothing and is not NUL-terminated.
// "Folded" means that ASCII letters match in either case.
#pragma once

#include "base/ascii.h"
#include "base/memory.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Slice;

#define NOT_FOUND SIZE_MAX

// A slice of a string literal: SLICE_INIT in a static initialiser, SLICE elsewhere.
#define SLICE_INIT(literal)                                                                        \
    { "" literal, sizeof(literal) - 1 }
#define SLICE(literal) ((Slice)SLICE_INIT(literal))

// The arguments of a "%.*s".
#define SLICE_PRINTF(slice) (int)(slice).size, (slice).size ? (slice).data : ""

static ALWAYS_INLINE Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline Slice slice_between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(Slice text) {
    return text.size ? text.data + text.size : text.data;
}

// Whether `part` is a stretch of `text` itself, and not just equal to one.
static inline bool slice_holds(Slice text, Slice part) {
    uintptr_t offset = (uintptr_t)part.data - (uintptr_t)text.data;
    return part.data && offset <= text.size && part.size <= text.size - offset;
}

// The first `size` bytes, or all if there are fewer.
static inline Slice slice_head(Slice text, size_t size) {
    return (Slice){text.data, size < text.size ? size : text.size};
}

// What follows the first `size` bytes.
static inline Slice slice_from(Slice text, size_t size) {
    Slice head = slice_head(text, size);
    return (Slice){slice_end(head), text.size - head.size};
}

static inline Slice slice_part(Slice text, size_t start, size_t end) {
    return slice_from(slice_head(text, end), start);
}

// The byte at `index`, or NUL past the end.
static inline char slice_at(Slice text, size_t index) {
    return (char)(index < text.size ? text.data[index] : '\0');
}

static inline char slice_last(Slice text) {
    return slice_at(text, text.size - 1);
}

static ALWAYS_INLINE bool slice_equals(Slice a, Slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// The same, without a call for the short texts that names are: two words that may overlap cover
// them.
static ALWAYS_INLINE bool slice_equals_name(Slice a, Slice b) {
    if (a.size != b.size || a.size > 16) {
        return slice_equals(a, b);
    }
    if (a.size >= 8) {
        return memcmp(a.data, b.data, 8) == 0 &&
               memcmp(a.data + a.size - 8, b.data + a.size - 8, 8) == 0;
    }
    if (a.size >= 4) {
        return memcmp(a.data, b.data, 4) == 0 &&
               memcmp(a.data + a.size - 4, b.data + a.size - 4, 4) == 0;
    }
    return a.size == 0 || (a.data[0] == b.data[0] && a.data[a.size / 2] == b.data[a.size / 2] &&
                           a.data[a.size - 1] == b.data[a.size - 1]);
}

static inline bool slice_equals_folded(Slice a, Slice b) {
    if (a.size != b.size) {
        return false;
    }
    for (size_t i = 0; i < a.size; i++) {
        if (a.data[i] != b.data[i] && to_lower(a.data[i]) != to_lower(b.data[i])) {
            return false;
        }
    }
    return true;
}

static ALWAYS_INLINE bool slice_is(Slice text, const char *word) {
    return slice_equals(text, slice_of(word));
}

static ALWAYS_INLINE bool slice_is_folded(Slice text, const char *word) {
    return slice_equals_folded(text, slice_of(word));
}

static ALWAYS_INLINE bool slice_starts(Slice text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && (size == 0 || memcmp(text.data, prefix, size) == 0);
}

static ALWAYS_INLINE bool slice_starts_folded(Slice text, const char *prefix) {
    // Most texts differ at once, and most of the others are in the expected case.
    return *prefix == '\0' || (to_lower(slice_at(text, 0)) == to_lower(*prefix) &&
                               (slice_starts(text, prefix) ||
                                slice_is_folded(slice_head(text, strlen(prefix)), prefix)));
}

static ALWAYS_INLINE bool slice_ends(Slice text, const char *suffix) {
    return slice_is(slice_from(text, text.size - strlen(suffix)), suffix);
}

static ALWAYS_INLINE bool slice_ends_folded(Slice text, const char *suffix) {
    return slice_is_folded(slice_from(text, text.size - strlen(suffix)), suffix);
}

// Drops `prefix` from the front of `text` if it stands there, in either case.
static ALWAYS_INLINE bool slice_skip(Slice *text, const char *prefix) {
    bool found = slice_starts_folded(*text, prefix);
    if (found) {
        *text = slice_from(*text, strlen(prefix));
    }
    return found;
}

// Moves the leading bytes that pass `test` out of `text`.
static ALWAYS_INLINE Slice slice_take_while(Slice *text, bool (*test)(char)) {
    size_t size = 0;
    while (size < text->size && test(text->data[size])) {
        size++;
    }
    Slice taken = slice_head(*text, size);
    *text = slice_from(*text, size);
    return taken;
}

// Whether there is at least one byte, and all pass `test`.
static ALWAYS_INLINE bool slice_all(Slice text, bool (*test)(char)) {
    return slice_take_while(&text, test).size > 0 && text.size == 0;
}

static inline Slice slice_trim(Slice text) {
    slice_take_while(&text, is_space);
    while (text.size > 0 && is_space(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

// The offset of the first match, or NOT_FOUND.
static inline size_t slice_find_byte(Slice text, char byte) {
    const char *found = text.size ? memchr(text.data, byte, text.size) : NULL;
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}
size_t slice_find(Slice text, const char *needle);
size_t slice_find_folded(Slice text, const char *needle);

// Moves what precedes the next `separator` out of `text`, and drops the separator.
Slice slice_split(Slice *text, char separator);

// Moves one line out of `text`, and drops its LF, CRLF or CR.
Slice slice_take_line(Slice *text);

// Orders as strcmp does.
int slice_compare(Slice a, Slice b);

// The value of a run of one to eighteen digits, or -1 for anything else.
int64_t slice_number(Slice digits);
