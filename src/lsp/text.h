// An editor's text, and the protocol's way to name a place in it. The caller owns a Text.
// A zeroed Text is empty and counts in UTF-16.
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "model/place.h"

// What the client counts in along a line.
typedef enum { UNIT_UTF16, UNIT_UTF8, UNIT_UTF32 } Unit;

// Both start at 0. LF, CRLF and a lone CR each end a line.
typedef struct {
    size_t line;
    size_t character;
} Point;

typedef struct {
    Point start;
    Point end;
} Range;

typedef struct {
    size_t offset;
    Point point;
} Milestone;

typedef struct {
    Buffer bytes;
    Unit unit;
    // Known points, a short way apart, so that a look-up is cheap even in a file of one line.
    // They are laid as far as they are needed, and an edit drops those that follow it.
    LIST(Milestone) milestones;
} Text;

// A point past the end of its line or of the text stands for that end, and one inside a character
// for its start.
size_t text_offset(Text *text, Point point);
Span text_span(Text *text, Range range);

Range text_range(Text *text, Span span);

void text_replace(Text *text, Span span, Slice replacement);

// The first line's end, or LF if there is none.
Slice text_line_end(const Text *text);

void text_free(Text *text);
