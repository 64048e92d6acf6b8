// The reader for tables with a row of headings and a record in each row below: CSV and TSV.
#include "model/diagnose.h"
#include "parse/table/edit.h"
#include "parse/table/headings.h"
#include "parse/table/record.h"

#define NO_HEADINGS "it has no row of known headings; name its \"columns\" in the configuration"
#define SECOND_TABLE "it holds a second table, with other headings; give each a file of its own"

typedef struct {
    Input *input;
    Sheet sheet;
    uint64_t rows_start; // the offset of the first row below the headings
    Arena names;
    Row row;
    Tree tree;
    size_t records;
    size_t shortest_row; // in cells, so far; 0 before the first
} Reader;

static bool claims(Slice head, const char *path, Trust trust) {
    static const char *const EXTENSIONS[] = {".csv", ".tsv", ".tab", ".txt", ".kbart"};
    bool is_named_as_table = false;
    for (size_t i = 0; i < COUNT(EXTENSIONS); i++) {
        size_t at = slice_find_folded(slice_of(path), EXTENSIONS[i]);
        is_named_as_table |= at != NOT_FOUND && !strchr(path + at, '/');
    }
    char first = slice_at(slice_trim(head), 0);
    return (trust == NAMED_BY_USER || is_named_as_table) && first != '<' && first != '{';
}

static void read_headings(Reader *reader, const Source *source, HeadingPlace place) {
    const Input *input = reader->input;
    Slice rest = slice_between(place.start, slice_end(input->window));
    row_take(&rest, place.delimiter, true, &reader->row);
    reader->rows_start = input->offset + (uint64_t)(rest.data - input->window.data);
    reader->sheet.delimiter = place.delimiter;
    for (size_t i = 0; i < reader->row.cells.count; i++) {
        Slice heading = arena_copy(&reader->names, slice_trim(reader->row.cells.items[i].text));
        const FieldSpec *spec = heading_spec(source->format, source->settings, heading);
        bool is_kept = !spec && source->settings->every_field && heading.size > 0;
        LIST_PUSH(&reader->sheet.columns, (Column){heading, is_kept ? &UNKNOWN_FIELD : spec});
    }
}

static void *open_reader(const Source *source) {
    Reader *reader = allocate_zeroed(1, sizeof *reader);
    reader->input = source->input;
    reader->sheet.blanks = format_fact(source->format, "blanks");
    input_fill(source->input, BATCH_BYTES);
    HeadingPlace place = headings_find(source->format, source->settings, source->input->window);
    if (place.start) {
        read_headings(reader, source, place);
    }
    return reader;
}

// Without the empty cells at its end.
static size_t filled_cells(const Row *row) {
    size_t count = row->cells.count;
    while (count > 0 && slice_trim(row->cells.items[count - 1].text).size == 0) {
        count--;
    }
    return count;
}

// Where files were joined, each has its headings.
static bool repeats_headings(const Sheet *sheet, const Row *row, size_t filled) {
    size_t same = 0;
    while (
        same < smaller(filled, sheet->columns.count) &&
        slice_equals(slice_trim(row->cells.items[same].text), sheet->columns.items[same].heading)) {
        same++;
    }
    return same == filled;
}

static bool has_meaning(const FieldSpec *spec) {
    return spec && spec->role != ROLE_OTHER;
}

// Whether a row of headings, however it words them, keeps each column's meaning.
static bool keeps_columns(const Reader *reader, size_t filled) {
    const Batch *batch = reader->tree.batch;
    for (size_t i = 0; i < filled; i++) {
        const FieldSpec *spec =
            heading_spec(batch->format, batch->settings, reader->row.cells.items[i].text);
        const FieldSpec *own =
            i < reader->sheet.columns.count ? reader->sheet.columns.items[i].spec : NULL;
        if ((has_meaning(spec) || has_meaning(own)) && (!spec || !own || spec->role != own->role)) {
            return false;
        }
    }
    return true;
}

// The word "Total", and sums in columns that say nothing of a work.
static bool is_total(const Sheet *sheet, const Row *row, size_t filled) {
    bool has_label = false;
    for (size_t i = 0; i < smaller(filled, sheet->columns.count); i++) {
        Slice text = slice_trim(row->cells.items[i].text);
        text.size -= slice_last(text) == ':';
        if (text.size == 0) {
            continue;
        }
        slice_skip(&text, "grand ");
        if (has_label ? has_meaning(sheet->columns.items[i].spec)
                      : !slice_is_folded(text, "total") && !slice_is_folded(text, "totals") &&
                            !slice_is_folded(text, "subtotal")) {
            return false;
        }
        has_label = true;
    }
    return has_label;
}

static void report_unread(Reader *reader, Slice place, const char *message) {
    Batch *batch = reader->tree.batch;
    Context context = {batch,
                       table_read_record(&reader->tree, &reader->sheet, &reader->row, false)};
    Finding *finding =
        report_span(&context, RULE_SYNTAX_ERROR, NULL, batch_span(batch, place), "%s", message);
    note_unread(batch, finding, context.record->span);
}

static void read_cells(Reader *reader) {
    Batch *batch = reader->tree.batch;
    const Row *row = &reader->row;
    Context context = {batch, table_read_record(&reader->tree, &reader->sheet, row, true)};
    if (row->lone_quote) {
        report_span(&context, RULE_SYNTAX_ERROR, NULL,
                    batch_span(batch, (Slice){row->lone_quote, 1}),
                    "a quotation mark inside a quoted cell must be doubled");
    }
}

// Rows may leave out their last empty cells. A writer that never did so has been cut short.
static bool is_cut_off(const Reader *reader) {
    const Row *row = &reader->row;
    size_t full = reader->sheet.columns.count;
    return !row->has_line_end && row->cells.count < full && reader->shortest_row >= full;
}

// A spreadsheet that expects another delimiter puts each line into one cell, and saves it in
// quotation marks. A title that stands alone has spaces after its commas.
static bool is_row_in_one_cell(const Sheet *sheet, const Row *row, size_t filled) {
    enum { FEWEST_TELLING = 3 };
    if (filled != 1 || !row->cells.items[0].is_quoted || sheet->columns.count < FEWEST_TELLING) {
        return false;
    }
    Slice text = row->cells.items[0].text;
    size_t cells = 1;
    bool is_inside = false;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"') {
            is_inside = !is_inside;
            i++; // it is doubled
        } else if (text.data[i] == sheet->delimiter && !is_inside) {
            cells += slice_at(text, i + 1) != ' ';
        }
    }
    return cells == sheet->columns.count;
}

static void read_row(Reader *reader) {
    const Row *row = &reader->row;
    Batch *batch = reader->tree.batch;
    size_t filled = filled_cells(row);
    size_t columns = reader->sheet.columns.count;
    if (row->cells.count > MOST_FIELDS) {
        batch->failure = PAST_FIELD_LIMIT;
    } else if (repeats_headings(&reader->sheet, row, filled) || slice_is(row->source, "```") ||
               is_total(&reader->sheet, row, filled)) {
        return; // empty, the headings again, the end of a Markdown block, or sums
    } else if (++reader->records > MOST_PACKED_ROWS(reader->input->stored_size) &&
               reader->input->compressed) {
        batch->failure = PAST_PACKED_ROWS_LIMIT;
    } else if (row_is_headings(batch->format, batch->settings, row)) {
        batch->failure = keeps_columns(reader, filled) ? NULL : SECOND_TABLE;
    } else if (row->unclosed_quote) {
        report_unread(reader, (Slice){row->unclosed_quote, 1},
                      "this quotation mark opens a cell that is never closed");
    } else if (filled > columns) {
        report_unread(
            reader, row->cells.items[filled - 1].source,
            arena_format(&batch->arena,
                         "the row has %zu cells under %zu headings, so some are in the wrong "
                         "column; is it from another export, or does a cell lack quotation marks?",
                         filled, columns));
    } else if (is_row_in_one_cell(&reader->sheet, row, filled)) {
        report_unread(reader, slice_head(row->source, 1),
                      "the whole row is in one quoted cell, as when a spreadsheet has opened the "
                      "file with another delimiter and saved it; use the original export");
    } else if (is_cut_off(reader)) {
        report_unread(reader, slice_from(row->source, row->source.size - 1),
                      "the file ends in the middle of a row; was it cut short?");
    } else {
        read_cells(reader);
    }
    reader->shortest_row =
        smaller(row->cells.count, reader->shortest_row ? reader->shortest_row : SIZE_MAX);
}

// Returns how much of the window has been read.
static size_t read_rows(Reader *reader, Batch *batch) {
    const Input *input = reader->input;
    batch->text = input->window;
    batch->start = input->offset;
    Slice rest =
        slice_from(input->window, larger(reader->rows_start, input->offset) - input->offset);
    // After a failure the last row stops for that reason, which is no fault in it.
    bool is_last = input->ended && !input->failure;
    // A window that has grown for one long row goes in few batches, since each copies the rest.
    size_t enough = larger(2 * BATCH_BYTES, input->window.size / 64);
    while (rest.size > 0 && !batch->failure && input->window.size - rest.size < enough &&
           row_take(&rest, reader->sheet.delimiter, is_last, &reader->row)) {
        read_row(reader);
    }
    return input->window.size - rest.size;
}

static bool read_batch(void *table_reader, Batch *batch) {
    Reader *reader = table_reader;
    Input *input = reader->input;
    if (reader->sheet.columns.count == 0) {
        input_hand_over(input, 0, batch);
        batch->failure = NO_HEADINGS;
        return false;
    }
    tree_begin(&reader->tree, batch);
    batch->parse_context = &reader->sheet;
    input_fill(input, BATCH_BYTES);
    size_t size = 0;
    while ((size = read_rows(reader, batch)) == 0 && !input->ended) {
        input_extend(input);
    }
    input_hand_over(input, size, batch);
    return !batch->failure && (!input->ended || (size > 0 && input->window.size > 0));
}

static void close_reader(void *table_reader) {
    Reader *reader = table_reader;
    LIST_FREE(&reader->sheet.columns);
    LIST_FREE(&reader->row.cells);
    arena_free(&reader->names);
    tree_free(&reader->tree);
    free(reader);
}

const Syntax TABLE_SYNTAX = {
    .name = "table",
    .claims = claims,
    .fits = headings_fit,
    .open = open_reader,
    .read = read_batch,
    .close = close_reader,
    .editing = &TABLE_EDITING,
    .takes_any_line = true,
};
