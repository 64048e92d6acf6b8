#include "parse/tagged/layout.h"

// One word of a fact, or "" if the description has none.
static const char *word_of(const Format *format, const char *key, size_t index) {
    const char *const *words = format_fact(format, key);
    for (; words && *words; words++, index--) {
        if (index == 0) {
            return *words;
        }
    }
    return "";
}

static size_t number_of(const Format *format, const char *key, size_t index) {
    return (size_t)slice_number(slice_of(word_of(format, key, index)));
}

Layout layout_of(const Format *format) {
    return (Layout){
        .tags = format->document,
        .prefix = word_of(format, "prefix", 0),
        .shortest_tag = number_of(format, "tag-size", 0),
        .longest_tag = number_of(format, "tag-size", 1),
        .separator = word_of(format, "separator", 0),
        .separator_column = number_of(format, "separator", 1),
        .starts = format_fact(format, "start"),
        .frame = format_fact(format, "frame"),
        .start = slice_of(word_of(format, "start", 0)),
        .end = slice_of(word_of(format, "end", 0)),
        .indented = format_fact(format, "indented") != NULL,
    };
}

static bool is_tag_character(char c) {
    return is_upper(c) || is_digit(c);
}

static bool is_visible(char c) {
    return c > ' ' && c <= '~';
}

static bool take_pasted(Slice *rest, const char *character, TaggedLine *line) {
    bool found = slice_skip(rest, character);
    line->pasted |= found;
    return found;
}

// Moves past spaces, and returns how many they are.
static size_t take_gap(Slice *rest, TaggedLine *line) {
    size_t gap = 0;
    while (slice_skip(rest, " ") || slice_skip(rest, "\t") || take_pasted(rest, "\u00A0", line)) {
        gap++;
    }
    return gap;
}

// Whether the value is set off from what precedes it. After a plain space, all is the value's own.
static bool take_space(Slice *rest, TaggedLine *line) {
    return rest->size == 0 || is_space(rest->data[0]) || take_gap(rest, line) > 0;
}

// Producers differ in their spaces. But prose can look like that too ("US - based"), so a line
// that is out of step needs a tag that the description knows.
static bool take_separator(const Layout *layout, Slice *rest, TaggedLine *line) {
    if (!layout->separator[0]) {
        return take_space(rest, line);
    }
    size_t gap = take_gap(rest, line);
    if (!slice_skip(rest, layout->separator) && !take_pasted(rest, "\u2013", line)) {
        return rest->size == 0 && slice_equals(line->tag, layout->end);
    }
    bool spaced = take_space(rest, line);
    bool known = line->spec != layout->tags->any_member;
    if (line->tag.size + gap == layout->separator_column) {
        return spaced || known;
    }
    return spaced && gap > 0 && known;
}

bool layout_split(const Layout *layout, Slice text, TaggedLine *line) {
    // Records that were copied from a page or a program are often indented as a whole.
    if (!layout->indented) {
        slice_take_while(&text, is_space);
    }
    if (layout->prefix[0] ? !slice_skip(&text, layout->prefix) : !is_upper(slice_at(text, 0))) {
        return false;
    }
    line->tag = layout->prefix[0] ? slice_take_while(&text, is_visible)
                                  : slice_take_while(&text, is_tag_character);
    if (line->tag.size < layout->shortest_tag || line->tag.size > layout->longest_tag) {
        return false;
    }
    line->spec = spec_member(layout->tags, line->tag, false);
    line->pasted = false;
    bool separated = take_separator(layout, &text, line);
    line->spec = line->spec ? line->spec : &UNKNOWN_FIELD;
    line->value = slice_trim(text);
    return separated;
}

Slice layout_start_of(const Layout *layout, Slice text) {
    for (const char *const *tag = layout->starts; *tag; tag++) {
        if (layout_has_tag(layout, text, slice_of(*tag))) {
            return slice_of(*tag);
        }
    }
    return SLICE("");
}

bool layout_is_frame(const Layout *layout, Slice tag) {
    const char *const *frame = layout->frame;
    while (frame && *frame && !slice_is(tag, *frame)) {
        frame++;
    }
    return frame && *frame;
}

bool layout_has_tag(const Layout *layout, Slice text, Slice tag) {
    TaggedLine line;
    return layout_split(layout, text, &line) && slice_equals(line.tag, tag);
}
