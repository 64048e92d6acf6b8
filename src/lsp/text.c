#include "lsp/text.h"

#include "base/scan.h"
#include "base/utf8.h"

enum { MILESTONE_GAP = 512 };

// Moves one character out of `line`, and returns how much it counts.
static size_t take_units(Slice *line, Unit unit) {
    size_t size = line->size;
    int32_t character = utf8_take(line);
    if (unit == UNIT_UTF8) {
        return size - line->size;
    }
    return unit == UNIT_UTF16 && character > 0xFFFF ? 2 : 1;
}

static const char *next_line_end(const char *at, const char *end) {
    return scan_to(at, end, '\n', '\r', '\n');
}

static size_t line_end_size(Slice rest) {
    return slice_starts(rest, "\r\n") ? 2 : 1;
}

// Steps back from the middle of a character or of a CRLF.
static size_t boundary_at(Slice bytes, size_t offset) {
    offset = smaller(offset, bytes.size);
    if (offset > 0 && slice_starts(slice_from(bytes, offset - 1), "\r\n")) {
        return offset - 1;
    }
    for (size_t back = 1; back < UTF8_LONGEST && back <= offset; back++) {
        Slice rest = slice_from(bytes, offset - back);
        if (!is_ascii(rest.data[0]) && utf8_take(&rest) != UTF8_INVALID &&
            bytes.size - rest.size > offset) {
            return offset - back;
        }
    }
    return offset;
}

static Milestone walk_to(const Text *text, Milestone from, size_t offset) {
    Slice bytes = buffer_slice(&text->bytes);
    Milestone to = {boundary_at(bytes, offset), from.point};
    const char *at = bytes.data + from.offset;
    const char *end = bytes.data + to.offset;
    for (const char *stop; (stop = next_line_end(at, end)) < end;) {
        at = stop + line_end_size(slice_between(stop, end));
        to.point = (Point){to.point.line + 1, 0};
    }
    while (at < end) {
        Slice rest = slice_between(scan_to_non_ascii(at, end), end);
        to.point.character += (size_t)(rest.data - at);
        to.point.character += rest.size > 0 ? take_units(&rest, text->unit) : 0;
        at = end - rest.size;
    }
    return to;
}

static bool is_before(Point a, Point b) {
    return a.line != b.line ? a.line < b.line : a.character < b.character;
}

// A goal gives an offset or a point, and the largest value for the other.
static bool is_past(Milestone milestone, Milestone goal) {
    return milestone.offset > goal.offset || is_before(goal.point, milestone.point);
}

static Milestone last_milestone_before(Text *text, Milestone goal) {
    if (text->milestones.count == 0) {
        LIST_PUSH(&text->milestones, (Milestone){0});
    }
    for (Milestone last = LIST_LAST(&text->milestones);
         !is_past(last, goal) && last.offset + MILESTONE_GAP < text->bytes.size;) {
        last = walk_to(text, last, last.offset + MILESTONE_GAP);
        LIST_PUSH(&text->milestones, last);
    }
    size_t low = 0;
    for (size_t high = text->milestones.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (is_past(text->milestones.items[middle], goal)) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return text->milestones.items[low];
}

size_t text_offset(Text *text, Point point) {
    Milestone from = last_milestone_before(text, (Milestone){SIZE_MAX, point});
    Slice rest = slice_from(buffer_slice(&text->bytes), from.offset);
    const char *end = slice_end(rest);
    Point at = from.point;
    for (; at.line < point.line && rest.size > 0; at = (Point){at.line + 1, 0}) {
        rest = slice_between(next_line_end(rest.data, end), end);
        rest = slice_from(rest, line_end_size(rest));
    }
    while (rest.size > 0 && !is_line_end(rest.data[0])) {
        Slice next = rest;
        at.character += take_units(&next, text->unit);
        if (at.character > point.character) {
            break;
        }
        rest = next;
    }
    return text->bytes.size - rest.size;
}

Span text_span(Text *text, Range range) {
    size_t start = text_offset(text, range.start);
    size_t end = text_offset(text, range.end);
    return (Span){smaller(start, end), larger(start, end)};
}

static Point point_at(Text *text, size_t offset) {
    Milestone goal = {offset, {SIZE_MAX, SIZE_MAX}};
    return walk_to(text, last_milestone_before(text, goal), offset).point;
}

Range text_range(Text *text, Span span) {
    return (Range){point_at(text, span.start), point_at(text, span.end)};
}

void text_replace(Text *text, Span span, Slice replacement) {
    Buffer *bytes = &text->bytes;
    size_t tail = bytes->size - span.end;
    buffer_reserve(bytes, replacement.size);
    memmove(bytes->data + span.start + replacement.size, bytes->data + span.end, tail);
    bytes->size = span.start;
    buffer_add(bytes, replacement);
    bytes->size += tail;
    // The new bytes may complete a character or a CRLF that began just before them.
    while (text->milestones.count > 0 &&
           LIST_LAST(&text->milestones).offset + UTF8_LONGEST > span.start) {
        text->milestones.count--;
    }
}

Slice text_line_end(const Text *text) {
    Slice bytes = buffer_slice(&text->bytes);
    Slice rest = slice_between(next_line_end(bytes.data, slice_end(bytes)), slice_end(bytes));
    return rest.size > 0 ? slice_head(rest, line_end_size(rest)) : SLICE("\n");
}

void text_free(Text *text) {
    buffer_free(&text->bytes);
    LIST_FREE(&text->milestones);
}
