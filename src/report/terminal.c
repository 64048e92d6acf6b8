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

void append_place(Buffer *out, const Place *place) {
    append_visible(out, place->path);
    buffer_add_byte(out, ':');
    buffer_add_number(out, place->start.line);
    buffer_add_byte(out, ':');
    buffer_add_number(out, place->start.column);
}
