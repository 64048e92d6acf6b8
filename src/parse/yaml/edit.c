#include "parse/yaml/edit.h"

#include "base/utf8.h"
#include "parse/surroundings.h"
#include "parse/yaml/value.h"

// Each edit reads its line or its value again, which would be quadratic in a huge one.
enum { LONGEST_EDITED = 256 * 1024 };

static bool has_any(Slice text, const char *bytes) {
    for (; *bytes; bytes++) {
        if (slice_find_byte(text, *bytes) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

static bool is_printable(Slice text) {
    while (text.size > 0) {
        int32_t character = utf8_take(&text);
        if (character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
            character == 0x2029) {
            return false;
        }
    }
    return true;
}

static bool would_end_plain_text(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        char next = slice_at(text, i + 1);
        if ((text.data[i] == ':' && (!next || is_space(next))) ||
            (is_space(text.data[i]) && next == '#')) {
            return true;
        }
    }
    return false;
}

static bool is_trimmed(Slice text) {
    return text.size > 0 && slice_trim(text).size == text.size;
}

static bool can_be_plain(Slice text) {
    return is_trimmed(text) && !would_end_plain_text(text) &&
           !strchr("-?:,[]{}#&*!|>'\"%@`", text.data[0]);
}

static void add_escaped(Buffer *out, Slice text, char quote) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == quote || (quote == '"' && text.data[i] == '\\')) {
            buffer_add_byte(out, quote == '"' ? '\\' : '\'');
        }
        buffer_add_byte(out, text.data[i]);
    }
}

static void add_quoted(Buffer *out, Slice text) {
    buffer_add_byte(out, '"');
    add_escaped(out, text, '"');
    buffer_add_byte(out, '"');
}

// What stands before `at` on its line; `data` is NULL if that is very long.
static Slice line_before(const Batch *batch, uint64_t at) {
    enum { LONGEST_INDENTATION = 1024 };
    Slice before = text_before(batch, at);
    size_t size = 0;
    while (size < before.size && !is_line_end(before.data[before.size - size - 1])) {
        if (++size > LONGEST_INDENTATION) {
            return (Slice){0};
        }
    }
    return slice_from(before, before.size - size);
}

static bool is_blank(char c) {
    return c == ' ';
}

static bool is_indentation(Slice text) {
    return text.data && (text.size == 0 || slice_all(text, is_blank));
}

// Whether unquoted text stays text, and ends where it did. What could not be plain before is a
// block.
static bool needs_no_quotes(const Batch *batch, const Field *field, Span span, Slice text) {
    Buffer buffer = {0};
    buffer_add(&buffer, batch_source(batch, (Span){field->span.start, span.start}));
    buffer_add(&buffer, text);
    buffer_add(&buffer, batch_source(batch, (Span){span.end, field->span.end}));
    Slice edited = buffer_slice(&buffer);
    bool stays_text = (field->flags & FIELD_BARE) || !yaml_is_bare_value(edited);
    bool fits = would_end_plain_text(batch_source(batch, field->span))
                    ? is_trimmed(edited) &&
                          !(is_indentation(line_before(batch, span.start)) && !is_trimmed(text))
                    : can_be_plain(edited) && stays_text && !has_any(text, ",[]{}");
    buffer_free(&buffer);
    return fits;
}

// A value that begins its line may be a block, where quotation marks are text.
static bool edit_unquoted(const Batch *batch, const Field *field, Span span, Slice text,
                          Buffer *out) {
    bool is_whole = span.start == field->span.start && span.end == field->span.end;
    Slice before = line_before(batch, span.start);
    if (field->span.start == field->span.end) {
        return false;
    }
    if (needs_no_quotes(batch, field, span, text)) {
        buffer_add(out, text);
    } else if (is_whole && before.data && !is_indentation(before)) {
        add_quoted(out, text);
    } else {
        return false;
    }
    return true;
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    Slice old = batch_source(batch, span);
    // To Typst, $ begins a formula and braces keep the case.
    bool changes_markup = format_has(batch->format, HABIT_MARKDOWN)
                              ? has_any(old, "\\") || has_any(text, "\\*`$<[")
                              : slice_starts(old, "&") && has_any(text, "\\${}");
    if (field->span.end - field->span.start > LONGEST_EDITED || spec_has(field->spec, TRAIT_RAW) ||
        has_any(old, "\r\n") || !is_printable(text) || changes_markup) {
        return false;
    }
    char quote = slice_last(text_before(batch, field->span.start));
    if (quote == '"' || quote == '\'') {
        add_escaped(out, text, quote);
        return true;
    }
    return edit_unquoted(batch, field, span, text, out);
}

// Widens the span over its lines, if they hold nothing else but the "- " of an item. An anchor
// must stay, since an alias may need it, and so must a comment.
static bool take_lines(const Batch *batch, bool is_item, Span *span) {
    Slice before = line_before(batch, span->start);
    Slice indentation =
        is_item && slice_ends(before, "- ") ? slice_head(before, before.size - 2) : before;
    Slice after = text_after(batch, span->end);
    slice_take_while(&after, is_blank);
    if (!is_indentation(indentation) || (is_item && indentation.size == before.size) ||
        (after.size > 0 && !is_line_end(after.data[0]))) {
        return false;
    }
    slice_take_line(&after);
    Slice source = batch_source(batch, *span);
    for (size_t i = 0; i < source.size; i++) {
        if (source.data[i] == '&' && !is_alphanumeric(slice_at(source, i - 1)) &&
            !is_space(slice_at(source, i + 1))) {
            return false;
        }
    }
    *span = (Span){span->start - before.size, batch_span(batch, after).start};
    return true;
}

// The line above must be at least as deep, so that this is not the first of its list or map: what
// is left then is never empty, even if its neighbours are removed too.
static bool follows_sibling(const Batch *batch, Span lines) {
    Slice above = without_trailing_space(text_before(batch, lines.start));
    Slice line = line_before(batch, batch_span(batch, above).end);
    Slice own = batch_source(batch, lines);
    size_t depth = slice_take_while(&own, is_blank).size;
    bool opens_block = slice_last(line) == ':' || slice_last(line) == '-' || has_any(line, "#&!");
    size_t other_depth = slice_take_while(&line, is_blank).size;
    return line.size > 0 && !opens_block &&
           other_depth + (slice_starts(line, "- ") ? 2 : 0) >= depth;
}

static bool removal(const Batch *batch, const Field *field, Span *span) {
    *span = field->whole;
    return take_lines(batch, field->flags & FIELD_ITEM, span) && follows_sibling(batch, *span);
}

static bool record_removal(const Batch *batch, const Record *record, Span *span) {
    bool is_keyed = record->field_count > 0 &&
                    record->fields[0].span.start - record->span.start <= 1 &&
                    (record->fields[0].flags & FIELD_DERIVED);
    *span = record->span;
    return take_lines(batch, !is_keyed, span);
}

// The column of the record's members, or NOT_FOUND if they do not each begin a line.
static size_t member_column(const Batch *batch, const Record *record) {
    if (slice_last(batch_source(batch, record->span)) == '}') {
        return NOT_FOUND;
    }
    EACH_FIELD (field, record) {
        Slice before = line_before(batch, field->whole.start);
        if (!field_group(field) && !(field->flags & (FIELD_ITEM | FIELD_DERIVED)) &&
            is_indentation(before)) {
            return before.size;
        }
    }
    return NOT_FOUND;
}

static bool has_member(const Batch *batch, const Record *record, size_t column, Slice name) {
    for (Slice rest = batch_source(batch, record->span); rest.size > 0;) {
        Slice line = slice_take_line(&rest);
        bool is_member = line.data == batch_source(batch, record->span).data ||
                         slice_take_while(&line, is_blank).size == column;
        line = slice_from(line, has_any(slice_head(line, 1), "\"'"));
        if (is_member && slice_equals(slice_head(line, name.size), name)) {
            return true;
        }
    }
    return false;
}

// The path is a member's name, or two names for one in a map that the record lacks. It goes last.
static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    Slice inner = field->path;
    Slice name = slice_split(&inner, '/');
    size_t column = member_column(batch, record);
    Slice after = text_after(batch, record->span.end);
    Slice line_end = slice_find(batch_source(batch, record->span), "\r\n") == NOT_FOUND
                         ? SLICE("\n")
                         : SLICE("\r\n");
    if (column == NOT_FOUND || has_member(batch, record, column, name) ||
        !is_printable(field->value) ||
        (format_has(batch->format, HABIT_MARKDOWN) && has_any(field->value, "\\*`$<["))) {
        return false;
    }
    *at = batch_span(batch, slice_take_line(&after)).end;
    buffer_format(out, "%.*s%*s%.*s:", SLICE_PRINTF(line_end), (int)column, "", SLICE_PRINTF(name));
    if (inner.size > 0) {
        buffer_format(out, "%.*s%*s%.*s:", SLICE_PRINTF(line_end), (int)column + 2, "",
                      SLICE_PRINTF(inner));
    }
    buffer_add_byte(out, ' ');
    if (can_be_plain(field->value) && !yaml_is_bare_value(field->value)) {
        buffer_add(out, field->value);
    } else {
        add_quoted(out, field->value);
    }
    // A field that leaves may take along the line that this one follows.
    return !field->leaving || field->leaving->whole.end < record->span.end;
}

const Editing YAML_EDITING = {escape, removal, insertion, record_removal};
