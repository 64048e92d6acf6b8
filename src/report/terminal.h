// What the writers for people at a terminal share: colours, and how a place is spelt.
#pragma once

#include "report/writer.h"

#define STYLE_PLAIN "\033[0m"
#define STYLE_STRONG "\033[0;1m"
#define STYLE_FAINT "\033[0;2m"
#define STYLE_FRAME "\033[0;1;34m"
#define STYLE_FIX "\033[0;1;32m"

const char *level_style(Level level);

// Sets the style of what follows, if the report has colour.
static inline void paint(Report *report, const char *style) {
    if (report->options.colour) {
        buffer_add_string(&report->out, style);
    }
}

// Appends text in a style, and returns to the plain one.
void append_painted(Report *report, const char *style, const char *text);

static inline bool is_printable_ascii(char c) {
    return c >= ' ' && c <= '~';
}

// Appends text with its hidden characters spelt out.
void append_visible(Buffer *out, const char *text);

// The same without the white space around it, with one space for each run of white space within,
// and with "…" for all that follows the first `most` characters.
void append_one_line(Buffer *out, Slice text, size_t most);

// Appends PATH:LINE:COLUMN.
void append_place(Buffer *out, const Place *place);
