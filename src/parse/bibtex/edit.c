// How an edit is spelt in BibTeX. Nothing can be escaped there, so an edit that would move the end
// of a string is refused.
#include "base/scan.h"
#include "parse/bibtex/reader.h"
#include "parse/bibtex/token.h"
#include "parse/surroundings.h"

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
// After a command's name, a letter is more of the name.
static bool changes_a_command(Slice string, Slice old, Slice text) {
    const char *name = old.data;
    while (name > string.data && is_letter(name[-1])) {
        name--;
    }
    bool is_escaped = false;
    for (const char *at = name; at > string.data && at[-1] == '\\'; at--) {
        is_escaped = !is_escaped;
    }
    char next = *(text.size > 0 ? text.data : slice_end(old));
    if (name < old.data) {
        return is_escaped && (is_letter(old.data[0]) || is_letter(next));
    }
    return is_escaped && (text.size == 0 || next == '{' || next == '}' || is_letter(old.data[0]));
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

// The field that a new one follows: the last that stays, and has no comment after it.
static const Field *last_free(const Batch *batch, const Record *record, const Field *leaving) {
    for (size_t i = record->field_count; i > 0; i--) {
        const Field *field = &record->fields[i - 1];
        const char *next = bib_after_blanks(text_after(batch, field->whole.end).data);
        if (field != leaving && *bib_after_blanks(next + (*next == ',')) != '%') {
            return field;
        }
    }
    return NULL;
}

// How a field is laid out, in three stretches of its source.
typedef struct {
    Slice lead; // the comma and white space before its name
    Slice name;
    Slice sign; // the = and the blanks around it
} Style;

static Style style_of(const Batch *batch, const Field *field) {
    Slice whole = batch_source(batch, field->whole);
    Slice lead = space_before(batch, field->whole.start);
    Slice before = text_before(batch, field->whole.start - lead.size);
    if (slice_last(before) == ',' && bib_starts_line(batch->text, slice_end(before) - 1)) {
        lead = line_up_to(batch, field->whole.start);
    }
    const char *name_end = whole.data + field->name.size;
    const char *sign = bib_after_blanks(name_end);
    Slice between =
        *sign == '=' ? slice_between(name_end, bib_after_blanks(sign + 1)) : SLICE(" = ");
    return (Style){lead, field->name, between};
}

static size_t blanks_at_start(Slice text) {
    return slice_find_byte(text, '=');
}

// The ways in which the fields of an entry may line up.
static size_t name_end_column(Style style) {
    return style.lead.size + style.name.size;
}

static size_t sign_column(Style style) {
    return name_end_column(style) + blanks_at_start(style.sign);
}

static size_t value_column(Style style) {
    return name_end_column(style) + style.sign.size;
}

// Whether the entry keeps to a column although its names differ in length.
static bool is_aligned(const Batch *batch, const Record *record, size_t (*column)(Style)) {
    Style first = style_of(batch, record->fields);
    size_t agreeing = 0;
    bool lengths_differ = false;
    EACH_FIELD (field, record) {
        Style style = style_of(batch, field);
        if (column(style) == column(first)) {
            agreeing++;
            lengths_differ |= style.name.size != first.name.size;
        }
    }
    return lengths_differ && agreeing * 3 > record->field_count * 2;
}

// Appends `text` with as many more or fewer spaces at `at` as the new name is shorter or longer.
static void add_padded(Buffer *out, Slice text, size_t at, size_t old_size, size_t new_size) {
    Slice head = slice_head(text, at);
    for (; new_size > old_size && slice_ends(head, "  "); new_size--) {
        head.size--;
    }
    buffer_format(out, "%.*s%*s%.*s", SLICE_PRINTF(head),
                  (int)(old_size > new_size ? old_size - new_size : 0), "",
                  SLICE_PRINTF(slice_from(text, at)));
}

static void add_name(Buffer *out, Slice name, Slice like) {
    bool all_upper = slice_all(like, is_upper) && like.size > strlen("ISBN");
    bool capitalised = is_upper(slice_at(like, 0));
    for (size_t i = 0; i < name.size; i++) {
        bool upper = all_upper || (capitalised && i == 0);
        buffer_add_byte(out, (char)(upper ? to_upper(name.data[i]) : name.data[i]));
    }
}

static void add_label(const Batch *batch, const Record *record, const Field *model, Slice name,
                      Buffer *out) {
    Style style = style_of(batch, model);
    size_t old_size = style.name.size;
    bool at_right = is_aligned(batch, record, name_end_column);
    bool at_sign = !at_right && is_aligned(batch, record, sign_column);
    bool at_value = !at_right && !at_sign && is_aligned(batch, record, value_column);
    buffer_add_string(out, slice_find_byte(style.lead, ',') == NOT_FOUND ? "," : "");
    add_padded(out, style.lead, style.lead.size, at_right ? old_size : name.size, name.size);
    add_name(out, name, record->fields->name);
    add_padded(out, style.sign, at_sign ? blanks_at_start(style.sign) : style.sign.size,
               at_sign || at_value ? old_size : name.size, name.size);
}

static bool prefers_quotes(const Batch *batch, const Record *record) {
    size_t quoted = 0;
    size_t braced = 0;
    EACH_FIELD (field, record) {
        char closer = slice_last(batch_source(batch, field->whole));
        quoted += closer == '"';
        braced += closer == '}';
    }
    return quoted > braced;
}

// The path is the field's name.
static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    const Field *model = last_free(batch, record, field->leaving);
    Slice empty = SLICE("{}");
    if (!model || record_field_named(record, field->path) ||
        !stays_whole(empty, slice_part(empty, 1, 1), field->value)) {
        return false;
    }
    *at = model->whole.end;
    add_label(batch, record, model, field->path, out);
    // Styles print a month's macro in their own language.
    if (slice_is(field->path, "month") && field->value.size == 3 &&
        slice_all(field->value, is_lower)) {
        buffer_add(out, field->value);
        return true;
    }
    bool in_quotes = prefers_quotes(batch, record) && !has_delimiter(field->value);
    buffer_format(out, in_quotes ? "\"%.*s\"" : "{%.*s}", SLICE_PRINTF(field->value));
    return true;
}

// An ignore comment above the entry would pass to the next one.
static bool follows_ignore_comment(const Batch *batch, const Record *record) {
    size_t low = 0;
    for (size_t high = batch->ignores.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (batch->ignores.items[middle].span.start < record->span.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && batch->ignores.items[low - 1].covers.start == record->span.start;
}

static bool record_removal(const Batch *batch, const Record *record, Span *span) {
    *span = with_own_lines(batch, record->span);
    return !follows_ignore_comment(batch, record);
}

const Editing BIBTEX_EDITING = {escape, removal, insertion, record_removal};
