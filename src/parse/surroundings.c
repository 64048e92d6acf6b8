#include "parse/surroundings.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static Slice without_trailing(Slice text, bool (*test)(char)) {
    while (text.size > 0 && test(slice_last(text))) {
        text.size--;
    }
    return text;
}

Slice without_leading_space(Slice text) {
    slice_take_while(&text, is_space);
    return text;
}

Slice without_trailing_space(Slice text) {
    return without_trailing(text, is_space);
}

static size_t final_line_end_size(Slice text) {
    return slice_ends(text, "\r\n") ? 2 : is_line_end(slice_last(text));
}

Slice space_before(const Batch *batch, uint64_t at) {
    Slice before = text_before(batch, at);
    Slice kept = without_trailing(before, is_blank);
    return slice_from(before, kept.size - final_line_end_size(kept));
}

static bool is_within_line(char c) {
    return !is_line_end(c);
}

Slice line_up_to(const Batch *batch, uint64_t at) {
    Slice before = text_before(batch, at);
    Slice kept = without_trailing(before, is_within_line);
    return slice_from(before, kept.size > 0 ? kept.size - final_line_end_size(kept) : before.size);
}

Span with_own_lines(const Batch *batch, Span span) {
    Slice before = without_trailing(text_before(batch, span.start), is_blank);
    Slice after = text_after(batch, span.end);
    Slice gap = slice_take_while(&after, is_space);
    Slice lines = without_trailing(gap, is_blank);
    bool starts_line = before.size == 0 || is_line_end(slice_last(before));
    if (!starts_line || (lines.size == 0 && after.size > 0)) {
        return span;
    }
    // A batch that ends in a blank line may be followed by another, which needs the parting.
    Slice rest = lines;
    slice_take_line(&rest);
    if (after.size == 0 && rest.size == 0) {
        Slice blank_lines = slice_from(before, without_trailing_space(before).size);
        slice_take_line(&blank_lines);
        before.size -= blank_lines.size;
    }
    return (Span){batch->start + before.size, span.end + lines.size};
}
