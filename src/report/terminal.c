#include "report/terminal.h"

#include "base/utf8.h"

const char *level_style(Level level) {
    static const char *const STYLES[LEVEL_COUNT] = {
        [LEVEL_OFF] = STYLE_PLAIN,
        [LEVEL_NOTE] = "\033[0;1;36m",
        [LEVEL_WARNING] = "\033[0;1;33m",
        [LEVEL_ERROR] = "\033[0;1;31m",
    };
    return STYLES[level];
}

void append_painted(Report *report, const char *style, const char *text) {
    paint(report, style);
    buffer_add_string(&report->out, text);
    paint(report, STYLE_PLAIN);
}

void append_visible(Buffer *out, const char *text) {
    Slice rest = slice_of(text);
    buffer_add(out, slice_take_while(&rest, is_printable_ascii));
    utf8_append_visible(out, rest);
}

static bool is_not_space(char c) {
    return !is_space(c);
}

void append_one_line(Buffer *out, Slice text, size_t most) {
    size_t start = out->size;
    text = slice_trim(text);
    Slice rest = utf8_head(text, most);
    bool is_cut = rest.size < text.size;
    while (rest.size > 0) {
        utf8_append_visible(out, slice_take_while(&rest, is_not_space));
        buffer_add_string(out, slice_take_while(&rest, is_space).size > 0 ? " " : "");
    }
    // What was spelt out has grown.
    size_t end = start + utf8_head(slice_from(buffer_slice(out), start), most).size;
    is_cut |= end < out->size;
    out->size = end;
    buffer_add_string(out, is_cut ? "…" : "");
}

void append_place(Buffer *out, const Place *place) {
    append_visible(out, place->path);
    buffer_add_byte(out, ':');
    buffer_add_number(out, place->start.line);
    buffer_add_byte(out, ':');
    buffer_add_number(out, place->start.column);
}
