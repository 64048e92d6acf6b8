#include "parse/lines.h"

#include "input/encoding.h"
#include "model/limits.h"

enum { LONGEST_HEADER = 60, LONGEST_HEADER_IN_FOLDER = 12, DOS_END_OF_FILE = 0x1A };

Slice lines_take(Slice *text) {
    const char *end = scan_to(text->data, slice_end(*text), '\n', '\r', '\r');
    Slice line = slice_between(text->data, end);
    *text = slice_from(*text, line.size);
    *text = slice_from(*text, slice_starts(*text, "\r\n") ? 2 : 1);
    if (slice_starts(line, UTF8_BYTE_ORDER_MARK)) {
        line = slice_from(line, strlen(UTF8_BYTE_ORDER_MARK));
    }
    line.size -= slice_last(line) == DOS_END_OF_FILE;
    return line;
}

Slice lines_last(Slice text) {
    text = lines_trim_end(text);
    size_t start = text.size;
    while (start > 0 && !is_line_end(text.data[start - 1])) {
        start--;
    }
    return slice_from(text, start);
}

Slice lines_take_filled(Slice *text) {
    Slice line = slice_head(*text, 0);
    while (text->size > 0 && slice_trim(line).size == 0) {
        line = lines_take(text);
    }
    return line;
}

// A manual or a program may quote records, and is then no export.
static bool is_named_as_export(const LineSyntax *syntax, const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/')) {
        return true;
    }
    Slice extension = slice_of(dot + 1);
    bool usual = slice_is_folded(extension, "txt") || slice_is_folded(extension, "gz");
    for (const char *const *name = syntax->extensions; name && *name; name++) {
        usual |= slice_is_folded(extension, *name);
    }
    return usual;
}

// BibTeX, JSON and XML may quote records too. Ovid numbers its records "<1>".
static bool begins_other_syntax(Slice line) {
    line = slice_trim(line);
    return slice_starts(line, "@") || slice_starts(line, "{") || slice_starts(line, "```") ||
           (slice_starts(line, "<") && !is_digit(slice_at(line, 1)));
}

bool lines_claim(const LineSyntax *syntax, Slice head, const char *path, Trust trust) {
    // No record starts so, and the line may be all of a large file.
    if (slice_starts(head, "{\"")) {
        return false;
    }
    size_t longest = LONGEST_HEADER;
    if (trust == MET_IN_FOLDER) {
        longest = is_named_as_export(syntax, path) ? LONGEST_HEADER_IN_FOLDER : 0;
    }
    for (size_t passed = 0; passed <= longest && head.size > 0; passed++) {
        Slice line = lines_take_filled(&head);
        Slice nothing = slice_head(line, 0);
        if (syntax->starts_record(syntax->context, nothing, line)) {
            return trust == NAMED_BY_USER ||
                   syntax->is_field(syntax->context, nothing, lines_take_filled(&head));
        }
        if (begins_other_syntax(line)) {
            break;
        }
    }
    return false;
}

// The offset of the last whole line that starts a record, or 0. Lines that end in the first
// `searched` bytes are known to start none.
static size_t last_boundary(Slice text, size_t searched, const void *context,
                            LineTest *starts_record) {
    size_t end = NOT_FOUND;
    for (size_t at = text.size; at > 0 && end >= searched; at--) {
        if (is_line_end(text.data[at - 1])) {
            if (end != NOT_FOUND &&
                starts_record(context, slice_head(text, at), slice_part(text, at, end))) {
                return at;
            }
            end = at - 1;
        }
    }
    return 0;
}

static bool has_too_many_lines(Slice record) {
    return scan_count(record.data, slice_end(record), '\n') > MOST_FIELDS ||
           scan_count(record.data, slice_end(record), '\r') > MOST_FIELDS;
}

bool lines_read(Input *input, LineTest *starts_record, const void *context, Batch *batch) {
    input_fill(input, BATCH_BYTES);
    size_t size = 0;
    for (size_t searched = 0;; input_extend(input)) {
        // After a failure the last record stops for that reason, which is no fault in it.
        size = input->ended && !input->failure
                   ? input->window.size
                   : last_boundary(input->window, searched, context, starts_record);
        if (size > 0 || input->ended) {
            break;
        }
        if (has_too_many_lines(input->window)) {
            batch->failure = PAST_FIELD_LIMIT;
            break;
        }
        searched = input->window.size;
    }
    input_hand_over(input, size, batch);
    return !input->ended && !batch->failure;
}

void *lines_open(const Source *source) {
    return source->input;
}

void lines_close(void *input) {
    (void)input;
}

Span lines_whole(const Batch *batch, Span span) {
    Slice after = slice_from(batch->text, span.end - batch->start);
    slice_take_line(&after);
    return (Span){span.start, batch_span(batch, after).start};
}
