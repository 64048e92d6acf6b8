#include "parse/json/recover.h"

#include "base/scan.h"
#include "model/limits.h"
#include "os/memory.h"

static bool is_indent(char c) {
    return c == ' ' || c == '\t';
}

// The next line that starts a record at this indentation, or closes the list that it is in.
static const char *next_at_indentation(Slice text, size_t indentation) {
    for (slice_take_line(&text); text.size > 0; slice_take_line(&text)) {
        size_t indent = slice_take_while(&text, is_indent).size;
        char first = slice_at(text, 0);
        if ((indent == indentation && first == '{') || (indent < indentation && first == ']')) {
            break;
        }
    }
    return text.data;
}

const char *json_next_document(Slice text) {
    do {
        slice_take_line(&text);
    } while (text.size > 0 && text.data[0] != '{' && text.data[0] != '[');
    return text.data;
}

static char next_token(const char *at, const char *end) {
    Slice rest = slice_between(at, end);
    slice_take_while(&rest, is_space);
    return slice_at(rest, 0);
}

// A quotation mark ends the string only where the syntax can go on, so a stray one does no harm.
static const char *skip_string(const char *at, const char *end) {
    while ((at = scan_to(at + 1, end, '"', '\\', '\n')) < end && *at != '\n') {
        if (*at == '\\') {
            at += at + 1 < end;
            continue;
        }
        char next = next_token(at + 1, end);
        if (next == ',' || next == ':' || next == '}' || next == ']') {
            break;
        }
    }
    return at;
}

const char *json_end_by_brackets(const char *at, const char *end) {
    char closers[MOST_NESTING];
    size_t depth = 0;
    for (; at < end && depth < MOST_NESTING; at += at < end) {
        if (*at == '"') {
            at = skip_string(at, end);
        } else if (*at == '{' || *at == '[') {
            closers[depth++] = *at == '{' ? '}' : ']';
        } else if (*at == '}' || *at == ']') {
            while (depth > 0 && closers[depth - 1] != *at) {
                depth--;
            }
            if (depth <= 1) {
                return at + depth;
            }
            depth--;
        } else if (*at == ',' && depth > 0 && closers[depth - 1] == '}' &&
                   next_token(at + 1, end) == '{') {
            // An object where a name belongs: the one before it was not closed.
            if (--depth == 0) {
                return at;
            }
        }
    }
    return end;
}

const char *json_record_end(Slice text, const char *start) {
    const char *line = start;
    while (line > text.data && is_indent(line[-1])) {
        line--;
    }
    if (line == text.data || is_line_end(line[-1])) {
        return next_at_indentation(slice_between(start, slice_end(text)), (size_t)(start - line));
    }
    return json_end_by_brackets(start, slice_end(text));
}

size_t json_last_boundary(Slice text) {
    const char *end = slice_end(text);
    for (const char *at;
         end > text.data && (at = os_find_last_byte(text.data, (size_t)(end - text.data), '\n'));
         end = at) {
        size_t next = (size_t)(at + 1 - text.data);
        if (slice_at(text, next) == '{' && slice_last(slice_trim(slice_head(text, next))) == '}') {
            return next;
        }
    }
    return 0;
}

size_t json_guess_last_end(Slice text) {
    const char *end = slice_end(text);
    size_t opened = scan_count(text.data, end, '{');
    for (size_t closed = scan_count(text.data, end, '}'); closed > 0; closed--) {
        const char *brace = os_find_last_byte(text.data, (size_t)(end - text.data), '}');
        opened -= scan_count(brace, end, '{');
        if (opened <= closed) {
            return opened == closed ? (size_t)(brace + 1 - text.data) : 0;
        }
        end = brace;
    }
    return 0;
}
