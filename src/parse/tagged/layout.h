// How a tagged format lays out its lines. These facts of its description say:
//   prefix      what stands before a tag, if anything: "%"
//   tag-size    the fewest and the most characters in a tag: "2 4"
//   separator   what stands after a tag, if anything, and in which column from 0: "- 4"
//   start       the tags that a record's first line may have; a file keeps to one of them
//   end         the tag of its last line, if there is one
//   frame       the tags of lines around the records, which belong to none
//   indented    present if only an indented line can continue a value
//   extensions  what such files are usually called
// A Layout borrows from the description, and a TaggedLine from its text.
#pragma once

#include "model/format.h"

typedef struct {
    const FieldSpec *tags;
    const char *prefix;
    size_t shortest_tag;
    size_t longest_tag;
    const char *separator;
    size_t separator_column;
    const char *const *starts;
    const char *const *frame; // or NULL
    Slice start;              // the one that this file uses
    Slice end;                // may be empty
    bool indented;
} Layout;

typedef struct {
    Slice tag;
    Slice value;           // trimmed
    const FieldSpec *spec; // never NULL
    bool pasted; // a web page or word processor has put no-break spaces or a dash after the tag
} TaggedLine;

Layout layout_of(const Format *format);

// Returns false if the line has no tag.
bool layout_split(const Layout *layout, Slice text, TaggedLine *line);

// The line's tag if a record may start with it, or else an empty slice.
Slice layout_start_of(const Layout *layout, Slice text);

// Whether a line with this tag stands around the records.
bool layout_is_frame(const Layout *layout, Slice tag);

// Whether the line has this tag.
bool layout_has_tag(const Layout *layout, Slice text, Slice tag);
