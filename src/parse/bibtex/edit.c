// How an edit is spelt in BibTeX. Nothing can be escaped there, so an edit that would move the end
// of a string is refused.
#include "base/scan.h"
#include "parse/bibtex/reader.h"
#include "parse/bibtex/token.h"

// The string, number or macro of the field's value that holds `inner`, or an empty slice.
static Slice part_around(Slice whole, Slice inner) {
    const char *end = slice_end(whole);
    // Each turn starts at the = or at a #.
    for (const char *at = scan_to(whole.data, end, '=', '%', '='); at < end && strchr("=#", *at);) {
        const char *start = bib_after_spaces(at + 1);
        at = bib_name_end(start);
        if (*start == '{' || *start == '"') {
            StringScan scan = bib_string_at(start);
            at = bib_scan_string(&scan, end) == STRING_CLOSED ? scan.at + 1 : end;
        }
        if (start <= inner.data && slice_end(inner) <= at) {
            return slice_between(start, at);
        }
        at = bib_after_spaces(at);
    }
    return (Slice){0};
}

static bool has_delimiter(Slice text) {
    return scan_to(text.data, slice_end(text), '{', '}', '"') != slice_end(text);
}

// Whether the string is still one string with `text` in place of `old`.
static bool stays_whole(Slice string, Slice old, Slice text) {
    Buffer edited = {0};
    buffer_add(&edited, slice_between(string.data, old.data));
    buffer_add(&edited, text);
    buffer_add(&edited, slice_between(slice_end(old), slice_end(string)));
    const char *start = buffer_string(&edited);
    StringScan scan = bib_string_at(start);
    bool whole = bib_scan_string(&scan, start + edited.size) == STRING_CLOSED &&
                 scan.at == start + edited.size - 1;
    buffer_free(&edited);
    return whole;
}

// After a backslash, a brace is a printed sign, and whatever is left by a removal is a command.
static bool changes_a_command(Slice string, Slice old, Slice text) {
    bool is_escaped = false;
    for (const char *at = old.data; at > string.data && at[-1] == '\\'; at--) {
        is_escaped = !is_escaped;
    }
    return is_escaped && (text.size == 0 || text.data[0] == '{' || text.data[0] == '}');
}

// A bare number that would be one no longer gets braces.
static bool escape_in_number(Slice number, Slice old, Slice text, Buffer *out) {
    bool is_whole = old.size == number.size;
    if (slice_all(text, is_digit) || (text.size == 0 && !is_whole)) {
        buffer_add(out, text);
        return true;
    }
    if (!is_whole || has_delimiter(text)) {
        return false;
    }
    buffer_format(out, "{%.*s}", SLICE_PRINTF(text));
    return true;
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    // Each edit reads the field again, which would be quadratic in a huge one full of faults.
    enum { LONGEST_EDITED = 256 * 1024 };
    Slice whole = batch_source(batch, field->whole);
    if (whole.size > LONGEST_EDITED) {
        return false;
    }
    Slice old = batch_source(batch, span);
    Slice part = part_around(whole, old);
    if (slice_all(part, is_digit)) {
        return escape_in_number(part, old, text, out);
    }
    bool is_string = slice_at(part, 0) == '{' || slice_at(part, 0) == '"';
    if (!is_string || old.data == part.data || slice_end(old) == slice_end(part) ||
        changes_a_command(part, old, text) ||
        ((has_delimiter(old) || has_delimiter(text)) && !stays_whole(part, old, text))) {
        return false;
    }
    buffer_add(out, text);
    return true;
}

// Takes the comma after the field, and the whole line if nothing else is on it. The last field may
// have no comma; the one before it then stays, as it may.
static bool removal(const Batch *batch, const Field *field, Span *span) {
    Slice whole = batch_source(batch, field->whole);
    const char *start = whole.data;
    const char *next = bib_after_spaces(slice_end(whole));
    if (*next != ',' && *next != '}' && *next != ')') {
        return false;
    }
    const char *end = bib_after_blanks(*next == ',' ? next + 1 : slice_end(whole));
    if (is_line_end(*end)) {
        if (bib_starts_line(batch->text, start)) {
            end += end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        }
        while (start[-1] == ' ' || start[-1] == '\t') {
            start--;
        }
    }
    *span = batch_span(batch, slice_between(start, end));
    return true;
}

const Editing BIBTEX_EDITING = {escape, removal};
