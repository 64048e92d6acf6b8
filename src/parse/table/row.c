#include "parse/table/row.h"

#include "base/scan.h"
#include "input/encoding.h"
#include "model/limits.h"

typedef struct {
    const char *end;
    char delimiter;
    bool ran_out; // the search for a closing quotation mark came to the end of the text
    Row *row;
} Splitter;

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') {
        at++;
    }
    return at;
}

static const char *bare_end(const Splitter *splitter, const char *at) {
    return scan_to(at, splitter->end, splitter->delimiter, '\n', '\r');
}

static bool ends_cell(const Splitter *splitter, const char *quote) {
    const char *next = skip_spaces(quote + 1, splitter->end);
    return next == splitter->end || *next == splitter->delimiter || is_line_end(*next);
}

// The next quotation mark that is not doubled, or NULL. Many writers of tabs know no quoting, and
// a title of theirs may begin with a quotation mark, so there the search stops at a tab.
static const char *find_single_quote(Splitter *splitter, const char *at) {
    const char *limit = at + smaller((size_t)(splitter->end - at), MOST_VALUE_BYTES + 1);
    char stop = splitter->delimiter == '\t' ? '\t' : '"';
    for (; at < limit && (at = scan_to(at, limit, '"', stop, '"')) < limit; at += 2) {
        if (*at != '"') {
            return NULL;
        }
        if (at + 1 == splitter->end || at[1] != '"') {
            return at;
        }
    }
    splitter->ran_out |= at >= splitter->end;
    return NULL;
}

// For a writer that does not double: the next quotation mark in the line that ends a cell, or NULL.
static const char *find_likely_end(const Splitter *splitter, const char *at) {
    for (; (at = scan_to(at, splitter->end, '"', '\n', '\r')) < splitter->end && *at == '"'; at++) {
        if (ends_cell(splitter, at)) {
            return at;
        }
    }
    return NULL;
}

// NULL if the cell is not quoted after all.
static const char *find_closing_quote(Splitter *splitter, const char *opening) {
    Row *row = splitter->row;
    const char *quote = find_single_quote(splitter, opening + 1);
    if (quote && ends_cell(splitter, quote)) {
        return quote;
    }
    if (splitter->delimiter == '\t') {
        return NULL;
    }
    bool is_on_first_line = quote && scan_to(opening, quote, '\n', '\r', '\r') == quote;
    const char *closing = is_on_first_line ? find_likely_end(splitter, quote + 1) : NULL;
    if (closing) {
        row->lone_quote = row->lone_quote ? row->lone_quote : quote;
    } else {
        row->unclosed_quote = opening;
    }
    return closing;
}

static Cell take_cell(Splitter *splitter, const char *start) {
    const char *first = skip_spaces(start, splitter->end);
    bool may_be_quoted = first < splitter->end && *first == '"' && !splitter->row->unclosed_quote;
    const char *closing = may_be_quoted ? find_closing_quote(splitter, first) : NULL;
    Slice source = slice_between(start, bare_end(splitter, closing ? closing : start));
    return (Cell){source, closing ? slice_between(first + 1, closing) : source, closing != NULL};
}

bool row_take(Slice *text, char delimiter, bool is_last, Row *row) {
    Slice rest = *text;
    slice_skip(&rest, UTF8_BYTE_ORDER_MARK); // where two files were joined
    Splitter splitter = {slice_end(rest), delimiter, false, row};
    row->cells.count = 0;
    row->lone_quote = row->unclosed_quote = NULL;
    const char *at = rest.data;
    for (;; at++) {
        Cell cell = take_cell(&splitter, at);
        LIST_PUSH(&row->cells, cell);
        at = slice_end(cell.source);
        if (at == splitter.end || *at != delimiter || row->cells.count > MOST_FIELDS) {
            break;
        }
    }
    Slice after = slice_between(at, splitter.end);
    if (!is_last && (splitter.ran_out || after.size < strlen("\r\n"))) {
        return false;
    }
    row->source = slice_between(rest.data, at);
    row->has_line_end = after.size > 0;
    *text = slice_from(after, slice_starts(after, "\r\n") ? 2 : 1);
    return true;
}
