// Where something stands in a file.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Byte offsets into the file once it is decompressed and in UTF-8. `end` is exclusive.
typedef struct {
    uint64_t start;
    uint64_t end;
} Span;

// Both start at 1, and columns count code points. In a file without lines (ISO 2709) they are the
// record's number and the byte within it.
typedef struct {
    uint64_t line;
    uint64_t column;
} Position;

// Readers and checks give the span alone. The engine fills in the rest while it has the text.
typedef struct {
    const char *path; // borrowed; lasts as long as the run
    Span span;
    Position start; // line 0 until it is filled in
    Position end;   // exclusive
} Place;

static inline bool span_contains(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}
