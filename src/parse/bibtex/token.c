#include "parse/bibtex/token.h"

#include "base/scan.h"
#include "model/limits.h"

size_t bib_odd_space_size(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    switch (bytes[0]) {
    case 0xC2: // U+00A0
        return bytes[1] == 0xA0 ? 2 : 0;
    case 0xE2: // U+2000 to U+200B, and U+202F
        return bytes[1] == 0x80 && ((bytes[2] >= 0x80 && bytes[2] <= 0x8B) || bytes[2] == 0xAF) ? 3
                                                                                                : 0;
    case 0xE3: // U+3000
        return bytes[1] == 0x80 && bytes[2] == 0x80 ? 3 : 0;
    case 0xEF: // U+FEFF
        return bytes[1] == 0xBB && bytes[2] == 0xBF ? 3 : 0;
    default:
        return 0;
    }
}

static bool continues_name(const char *at) {
    static const bool PUNCTUATION[128] = {
        ['"'] = true, ['#'] = true, ['%'] = true, ['\''] = true, ['('] = true,
        [')'] = true, [','] = true, ['='] = true, ['{'] = true,  ['}'] = true,
    };
    if (!is_ascii(*at)) {
        return bib_odd_space_size(at) == 0;
    }
    return *at > ' ' && !PUNCTUATION[(unsigned char)*at];
}

static const char *after_odd_spaces(const char *at) {
    while (bib_odd_space_size(at) > 0) {
        at += bib_odd_space_size(at);
    }
    return at;
}

// To bibtex and biber an odd space is a letter. Only at either end of a name is it taken for the
// space that it was meant to be.
const char *bib_name_end(const char *start) {
    if (*start == '@') {
        return start;
    }
    for (const char *at = start;; at = after_odd_spaces(at)) {
        while (is_lower(*at) || continues_name(at)) {
            at++;
        }
        if (is_ascii(*at) || at == start || !continues_name(after_odd_spaces(at))) {
            return at;
        }
    }
}

const char *bib_words_end(const char *at) {
    const char *end = at;
    for (const char *next = bib_name_end(at); next > at; next = bib_name_end(at)) {
        end = next;
        at = bib_after_blanks(next);
    }
    return end;
}

const char *bib_after_field_name(const char *at) {
    if (!is_letter(*at)) {
        return NULL;
    }
    at = bib_after_blanks(bib_name_end(at));
    return *at == '=' ? bib_after_spaces(at + 1) : NULL;
}

const char *bib_line_end(const char *at, const char *end) {
    return scan_to(at, end, '\n', '\r', '\n');
}

// The nearest byte before `at` that is no blank. The text counts as following a line end.
static char byte_before_blanks(Slice text, const char *at) {
    while (at > text.data && (at[-1] == ' ' || at[-1] == '\t')) {
        at--;
    }
    return (char)(at > text.data ? at[-1] : '\n');
}

bool bib_starts_line(Slice text, const char *at) {
    return is_line_end(byte_before_blanks(text, at));
}

static bool is_head(Slice text, const char *at) {
    char before = byte_before_blanks(text, at);
    if (!is_line_end(before) && before != '}' && before != ',') {
        return false;
    }
    const char *type = bib_after_blanks(at + 1);
    const char *end = type;
    while (is_alphanumeric(*end) || *end == '_' || *end == '-') {
        end++;
    }
    char opener = *bib_after_spaces(end);
    return end > type && (opener == '{' || opener == '(');
}

const char *bib_next_head(Slice text, const char *at) {
    const char *end = slice_end(text);
    while (at < end && (at = memchr(at, '@', (size_t)(end - at)))) {
        if (is_head(text, at)) {
            return at;
        }
        at++;
    }
    return end;
}

const char *bib_plain_string_end(const char *opener, const char *end) {
    if ((*opener != '{' && *opener != '"') || opener[1] == ' ') {
        return NULL;
    }
    char closer = *opener == '{' ? '}' : '"';
    const char *limit = end - opener > SHORT_STRING ? opener + SHORT_STRING : end;
    size_t depth = 0;
    for (const char *at = opener + 1; (at = scan_to_gap(at, limit, '{', '}', closer)) < limit;
         at++) {
        if (*at == closer && depth == 0) {
            return at[-1] == ' ' ? NULL : at;
        }
        bool goes_on = *at == '{' ? ++depth < MOST_NESTING : *at == '}' ? depth-- > 0 : *at == '"';
        if (!goes_on) {
            break;
        }
    }
    return NULL;
}

StringScan bib_string_at(const char *opener) {
    StringScan scan = {.at = opener + 1, .closer = '"'};
    if (*opener != '"') {
        scan.closer = *opener == '{' ? '}' : ')';
    }
    return scan;
}

StringEnd bib_scan_string(StringScan *scan, const char *limit) {
    for (;; scan->at++) {
        scan->at = scan_to_control(scan->at, limit, '{', '}', scan->closer);
        if (scan->at >= limit) {
            return STRING_OPEN;
        }
        char byte = *scan->at;
        if (byte == scan->closer && scan->depth == 0) {
            return STRING_CLOSED;
        }
        if (byte == '{' && ++scan->depth >= MOST_NESTING) {
            return STRING_TOO_DEEP;
        }
        if (byte == '}' && scan->depth-- == 0) {
            return STRING_UNBALANCED;
        }
        scan->wrapped |= is_space(byte);
    }
}
