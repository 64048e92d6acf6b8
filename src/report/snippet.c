#include "report/snippet.h"

#include "base/utf8.h"
#include "report/terminal.h"

#include <utf8proc.h>

// What is kept on each side of a marked text that would fill the line by itself.
enum { LEAST_BEFORE = 16, LEAST_AFTER = 8 };

#define ELLIPSIS "…"

// Moves one character from `text` to `out` as it is shown, and returns its width.
static size_t show_character(Slice *text, Buffer *out) {
    const char *start = text->data;
    size_t size_before = out->size;
    int32_t character = utf8_take(text);
    if (character == '\t') {
        buffer_add_string(out, "    ");
    } else {
        utf8_append_visible(out, slice_between(start, text->data));
    }
    return utf8_is_hidden(character) ? out->size - size_before
                                     : (size_t)utf8proc_charwidth(character);
}

// Drops one character and returns its width. `scratch` is left as it was.
static size_t skip_character(Slice *text, Buffer *scratch) {
    if (is_printable_ascii(text->data[0])) {
        *text = slice_from(*text, 1);
        return 1;
    }
    size_t size = scratch->size;
    size_t width = show_character(text, scratch);
    scratch->size = size;
    return width;
}

static size_t width_of(Slice text, Buffer *scratch) {
    size_t width = slice_take_while(&text, is_printable_ascii).size;
    while (text.size > 0) {
        width += skip_character(&text, scratch);
    }
    return width;
}

// Moves the characters that fit in `room` from `text` to `out`, and returns their width.
static size_t show_head(Slice *text, size_t room, Buffer *out) {
    Slice window = slice_head(*text, room);
    size_t width = slice_take_while(&window, is_printable_ascii).size;
    buffer_add(out, slice_head(*text, width));
    *text = slice_from(*text, width);
    for (Slice rest = *text; rest.size > 0 && width + skip_character(&rest, out) <= room;) {
        width += show_character(text, out);
    }
    return width;
}

// Drops characters from the front of `text`, which is `width` wide, until it fits in `room`.
static Slice tail_of(Slice text, size_t width, size_t room, Buffer *scratch) {
    while (width > room) {
        width -= skip_character(&text, scratch);
    }
    return text;
}

// How many columns each part of an excerpt has, or gets.
typedef struct {
    size_t before;
    size_t marked;
    size_t after;
} Widths;

static Widths share_out(Widths wanted, size_t room) {
    size_t context = smaller(wanted.before, LEAST_BEFORE) + smaller(wanted.after, LEAST_AFTER);
    size_t marked = smaller(wanted.marked, room - context);
    size_t rest = room - marked;
    size_t after = marked < wanted.marked ? 0 : wanted.after;
    size_t before = smaller(wanted.before, rest - smaller(after, rest / 3));
    return after > 0 ? (Widths){before, marked, rest - before} : (Widths){before, room - before, 0};
}

Mark snippet_draw(Report *report, Excerpt excerpt, size_t room, const char *style) {
    Buffer *out = &report->out;
    Widths wanted = {width_of(excerpt.before, out), width_of(excerpt.marked, out),
                     width_of(excerpt.after, out)};
    Widths given = share_out(wanted, room - 2 * utf8_length(SLICE(ELLIPSIS)));
    Mark mark = {0};
    if (excerpt.cut_before || given.before < wanted.before) {
        append_painted(report, STYLE_FAINT, ELLIPSIS);
        mark.indent++;
    }
    Slice before = tail_of(excerpt.before, wanted.before, given.before, out);
    mark.indent += show_head(&before, given.before, out);
    paint(report, style);
    mark.width = show_head(&excerpt.marked, given.marked, out);
    paint(report, STYLE_PLAIN);
    if (excerpt.marked.size == 0) {
        show_head(&excerpt.after, given.after, out);
    }
    if (excerpt.cut_after || excerpt.marked.size > 0 || excerpt.after.size > 0) {
        append_painted(report, STYLE_FAINT, ELLIPSIS);
    }
    return mark;
}

// Appends the bytes from `start` to `end` of the three parts joined.
static void append_source(Buffer *out, const Excerpt *excerpt, size_t start, size_t end) {
    const Slice parts[] = {excerpt->before, excerpt->marked, excerpt->after};
    for (size_t i = 0; i < COUNT(parts); i++) {
        buffer_add(out, slice_part(parts[i], start, end));
        start -= smaller(start, parts[i].size);
        end -= smaller(end, parts[i].size);
    }
}

bool snippet_after_fix(const Finding *finding, Buffer *storage, Excerpt *fixed) {
    const Excerpt *excerpt = &finding->excerpt;
    size_t size = excerpt->before.size + excerpt->marked.size + excerpt->after.size;
    uint64_t origin = finding->place.span.start - excerpt->before.size;
    size_t copied = 0;
    size_t mark_start = SIZE_MAX;
    for (const Edit *edit = finding->fix->edits; edit; edit = edit->next) {
        Slice text = edit->text;
        if (!span_contains((Span){origin, origin + size}, edit->place.span) ||
            slice_take_line(&text).size < edit->text.size) {
            return false;
        }
        append_source(storage, excerpt, copied, edit->place.span.start - origin);
        mark_start = smaller(mark_start, storage->size);
        buffer_add(storage, edit->text);
        copied = edit->place.span.end - origin;
    }
    size_t mark_end = storage->size;
    append_source(storage, excerpt, copied, size);
    Slice line = buffer_slice(storage);
    *fixed = (Excerpt){slice_head(line, mark_start), slice_part(line, mark_start, mark_end),
                       slice_from(line, mark_end), excerpt->cut_before, excerpt->cut_after};
    return slice_trim(line).size > 0;
}
