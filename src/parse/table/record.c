#include "parse/table/record.h"

#include "base/scan.h"
#include "parse/table/items.h"

#define NUMERIC_COLUMNS                                                                            \
    ROLE_DATE, ROLE_VOLUME, ROLE_ISSUE, ROLE_PAGES, ROLE_FIRST_PAGE, ROLE_LAST_PAGE,               \
        ROLE_PAGE_COUNT, ROLE_ARTICLE_NUMBER, ROLE_PMID, ROLE_ISBN, ROLE_ISSN,                     \
        ROLE_STANDARD_NUMBER

// Exporters write ="0123" or '0123 to keep a spreadsheet from taking the text for a number.
static Slice without_guard(const Cell *cell) {
    Slice text = slice_trim(cell->text);
    const char *quote = cell->is_quoted ? "\"\"" : "\"";
    Slice inside = text;
    if (slice_skip(&inside, "=") && slice_skip(&inside, quote) && slice_ends(inside, quote)) {
        return slice_trim(slice_head(inside, inside.size - strlen(quote)));
    }
    return text;
}

// A column of numbers that has passed through a data frame comes back as 2019.0.
static Slice as_number(Slice text) {
    text = slice_from(text, slice_starts(text, "'") && is_digit(slice_at(text, 1)));
    Slice digits = slice_head(text, text.size - strlen(".0"));
    return slice_ends(text, ".0") && digits.size > 0 && slice_all(digits, is_digit) ? digits : text;
}

static bool is_blank(const Sheet *sheet, Slice text) {
    for (const char *const *word = sheet->blanks; word && *word; word++) {
        if (slice_is(text, *word)) {
            return true;
        }
    }
    return text.size == 0;
}

// A doubled quotation mark reads as one, and a line break with the spaces after it as one space.
static void decode(Tree *tree, Field *field) {
    Builder *builder = &tree->builder;
    builder_begin_value(builder);
    for (Slice rest = field->value; rest.size > 0;) {
        Slice source =
            slice_between(rest.data, scan_to(rest.data, slice_end(rest), '"', '\n', '\r'));
        Slice text = source;
        if (source.size == 0 && rest.data[0] == '"') {
            source = slice_head(rest, slice_starts(rest, "\"\"") ? 2 : 1);
            text = SLICE("\"");
        } else if (source.size == 0) {
            Slice after = rest;
            source = slice_take_while(&after, is_space);
            text = SLICE(" ");
        }
        builder_add_text(builder, text, batch_span(tree->batch, source), false);
        rest = slice_from(rest, source.size);
    }
    builder_finish_value(builder, field);
}

static void add_value(Tree *tree, const Column *column, const Cell *cell, Slice text) {
    Field *field = tree_add_value(tree, column->spec, column->heading);
    field->value = text;
    field->span = field->whole = batch_span(tree->batch, text);
    field->flags = FIELD_ITEM | FIELD_REPEAT_OK;
    if (text.size > MOST_VALUE_BYTES) {
        tree->batch->failure = PAST_VALUE_LIMIT;
    } else if (cell->is_quoted &&
               scan_to(text.data, slice_end(text), '"', '\n', '\r') < slice_end(text)) {
        decode(tree, field);
    }
}

static void add_items(Tree *tree, const Sheet *sheet, const Column *column, const Cell *cell,
                      Slice text) {
    Parting parting = items_parting(text, column->spec->role == ROLE_PERSON);
    while (text.size > 0 && !tree_is_full(tree)) {
        Slice item = items_take(&text, parting);
        if (!is_blank(sheet, item)) {
            add_value(tree, column, cell, item);
        }
    }
}

// An empty cell is how a table leaves a field out.
static void add_cell(Tree *tree, const Sheet *sheet, const Column *column, const Cell *cell) {
    const FieldSpec *spec = column->spec;
    Slice text = without_guard(cell);
    text = roles_has(ROLES(NUMERIC_COLUMNS), spec->role) ? as_number(text) : text;
    if (is_blank(sheet, text)) {
        return;
    }
    if (spec_has(spec, TRAIT_CONTINUES)) {
        add_items(tree, sheet, column, cell, text);
    } else {
        add_value(tree, column, cell, text);
    }
}

// A DOI or a year in its own column shows that the cells up to there are in theirs.
static bool is_in_place(const FieldSpec *spec, Slice text) {
    bool is_year = text.size == strlen("2019") && slice_all(text, is_digit);
    return spec && (spec->role == ROLE_DOI ? slice_starts(text, "10.")
                                           : spec->role == ROLE_DATE && is_year);
}

static size_t count_in_place(const Sheet *sheet, const Row *row, size_t count) {
    while (count > 0 &&
           !is_in_place(sheet->columns.items[count - 1].spec, row->cells.items[count - 1].text)) {
        count--;
    }
    return count;
}

const Record *table_read_record(Tree *tree, const Sheet *sheet, const Row *row, bool whole) {
    Span span = batch_span(tree->batch, row->source);
    tree_open_record(tree, tree->batch->format->document, span.start);
    size_t count = smaller(row->cells.count, sheet->columns.count);
    if (!whole) {
        count = count_in_place(sheet, row, smaller(count, row->cells.count - 1));
    }
    for (size_t i = 0; i < count; i++) {
        if (sheet->columns.items[i].spec) {
            add_cell(tree, sheet, &sheet->columns.items[i], &row->cells.items[i]);
        }
    }
    Record *record = tree_close_record(tree, span.end, whole);
    if (!tree->batch->failure) {
        tree_keep(tree, record);
    }
    return record;
}
