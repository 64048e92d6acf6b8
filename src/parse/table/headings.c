#include "parse/table/headings.h"

enum { MOST_ROWS_ABOVE = 30, LONGEST_HEADING = 96 };

// Where they do equally well, as in a table of one column, the first is taken.
static const char DELIMITERS[] = "\t,;|";

typedef struct {
    char letters[LONGEST_HEADING];
} PlainName;

// As descriptions write a heading: "Art. No." is "artno". Empty if it is too long to be one.
static Slice plain(Slice heading, PlainName *room) {
    size_t size = 0;
    while (heading.size > 0 && size < LONGEST_HEADING) {
        if (!slice_skip(&heading, "\u00A0")) {
            room->letters[size] = to_lower(heading.data[0]);
            size += is_alphanumeric(heading.data[0]) || !is_ascii(heading.data[0]);
            heading = slice_from(heading, 1);
        }
    }
    return (Slice){room->letters, heading.size > 0 ? 0 : size};
}

const FieldSpec *heading_spec(const Format *format, const Settings *settings, Slice heading) {
    PlainName rooms[2];
    Slice name = plain(heading, &rooms[0]);
    for (size_t i = settings->columns.count; i > 0 && name.size > 0; i--) {
        const ColumnSetting *column = &settings->columns.items[i - 1];
        if (slice_equals(name, plain(slice_of(column->heading), &rooms[1]))) {
            name = plain(slice_of(column->meaning ? column->meaning : ""), &rooms[1]);
            break;
        }
    }
    const FieldSpec *spec = spec_member(format->document, name, true);
    return spec == format->document->any_member ? NULL : spec;
}

static size_t count_described(const Format *format, const Settings *settings, const Row *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        count += heading_spec(format, settings, row->cells.items[i].text) != NULL;
    }
    return count;
}

// Nearly every row of data has a year or an identifier, which spares looking up its cells.
static bool has_long_number(Slice text) {
    size_t digits = 0;
    for (size_t i = 0; i < text.size && digits < strlen("2019"); i++) {
        digits = is_digit(text.data[i]) ? digits + 1 : 0;
    }
    return digits == strlen("2019");
}

bool row_is_headings(const Format *format, const Settings *settings, const Row *row) {
    if (has_long_number(row->source)) {
        return false;
    }
    size_t filled = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        filled += slice_trim(row->cells.items[i].text).size > 0;
    }
    size_t described = count_described(format, settings, row);
    return described > 1 && described * 2 > filled;
}

HeadingPlace headings_find(const Format *format, const Settings *settings, Slice head) {
    HeadingPlace best = {0};
    size_t most = 0;
    Row row = {0};
    head = slice_head(head, HEADINGS_BYTES);
    size_t last_line = MOST_ROWS_ABOVE;
    for (size_t line = 0; line <= last_line && head.size > 0; line++) {
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            Slice rest = head;
            row_take(&rest, *delimiter, true, &row);
            size_t count = count_described(format, settings, &row);
            if (count > most) {
                most = count;
                best = (HeadingPlace){head.data, *delimiter};
                // Headings may take two rows. Any further down are those of a second table.
                last_line = row_is_headings(format, settings, &row) ? line + 1 : last_line;
            }
        }
        slice_take_line(&head);
    }
    LIST_FREE(&row.cells);
    return best;
}

static bool has_heading(const Format *format, const Settings *settings, const Row *row,
                        Slice wanted) {
    bool is_role = slice_skip(&wanted, ":");
    for (size_t i = 0; i < row->cells.count; i++) {
        const FieldSpec *spec = heading_spec(format, settings, row->cells.items[i].text);
        if (spec && slice_equals(wanted, is_role ? slice_of(role_name(spec->role)) : spec->name)) {
            return true;
        }
    }
    return false;
}

// Each of the fact's words is a set of headings or `:role`s, joined by "+". One set is enough.
static bool has_any_set(const Format *format, const Settings *settings, const Row *row,
                        const char *const *sets) {
    bool found = false;
    for (; sets && *sets && !found; sets++) {
        found = true;
        for (Slice set = slice_of(*sets); found && set.size > 0;) {
            found = has_heading(format, settings, row, slice_split(&set, '+'));
        }
    }
    return found;
}

bool headings_fit(const Format *format, const Settings *settings, Slice head, Trust trust) {
    HeadingPlace place = headings_find(format, settings, head);
    if (!place.start) {
        return false;
    }
    Slice rest = slice_between(place.start, slice_end(slice_head(head, HEADINGS_BYTES)));
    Row row = {0};
    row_take(&rest, place.delimiter, true, &row);
    // In prose, a line may be the one word "ISBN". So a lone column has nothing above it.
    bool may_be_prose = row.cells.count == 1 && place.start != head.data;
    const char *const *weaker = format_fact(format, "headings-if-named");
    bool fits = has_any_set(format, settings, &row, format_fact(format, "headings")) ||
                (trust == NAMED_BY_USER && has_any_set(format, settings, &row, weaker));
    LIST_FREE(&row.cells);
    return fits && !may_be_prose;
}
