// HTML entities and tags that stand inside a value. Slices that are returned are parts of the
// input.
#pragma once

#include "base/slice.h"

// Moves "amp;", "#233;" or "#xE9;" out of `text`, which follows an ampersand, and returns the
// character that it stands for. Returns 0, and moves nothing, if that is not an entity.
int32_t entity_take(Slice *text);

// The same, however often it was escaped: "amp;lt;" is "<".
int32_t entity_take_layers(Slice *text);

typedef struct {
    Slice name; // without a namespace prefix
    bool closes;
    bool is_empty; // has no content, as <br> and <graphic/>
    bool has_attributes;
} Tag;

// Moves a tag out of `text`, which starts with "<". Returns false, and moves nothing, if what
// stands there does not have the form of one.
bool tag_take(Slice *text, Tag *tag);

// Whether HTML, JATS or MathML has an element of this name, which vector<int> does not.
bool tag_is_known(Tag tag);

// The TeX command that does what the tag does, such as "textit" for <i>; or NULL.
const char *tag_in_tex(Tag tag);
