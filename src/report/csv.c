#include "report/csv.h"

#include "report/terminal.h"

// Excel's cells hold 32,767 units of UTF-16, and a character may take two.
enum { LONGEST_CELL = 16000 };

void csv_begin(Buffer *out, const char *headings) {
    // Without the byte order mark, Excel reads the file in the system's code page.
    buffer_format(out, "\xEF\xBB\xBF%s\r\n", headings);
}

// Excel for East Asian languages takes the full-width signs as well.
static bool begins_formula(Slice text) {
    static const char *const SIGNS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    for (size_t i = 0; i < COUNT(SIGNS); i++) {
        if (slice_starts(text, SIGNS[i])) {
            return true;
        }
    }
    return false;
}

// Every text is quoted, since a spreadsheet may also split at a semicolon or a space.
void csv_text(Buffer *out, Slice text) {
    Buffer line = {0};
    append_one_line(&line, text, LONGEST_CELL);
    Slice rest = buffer_slice(&line);
    if (rest.size > 0) {
        buffer_add_string(out, begins_formula(rest) ? "\"'" : "\"");
        for (size_t at; (at = slice_find_byte(rest, '"')) != NOT_FOUND;) {
            buffer_add(out, slice_head(rest, at + 1));
            buffer_add_byte(out, '"');
            rest = slice_from(rest, at + 1);
        }
        buffer_add(out, rest);
        buffer_add_byte(out, '"');
    }
    buffer_add_byte(out, ',');
    buffer_free(&line);
}

void csv_number(Buffer *out, uint64_t number) {
    buffer_add_number(out, number);
    buffer_add_byte(out, ',');
}

void csv_end_row(Buffer *out) {
    out->size--; // the last cell's comma
    buffer_add_string(out, "\r\n");
}
