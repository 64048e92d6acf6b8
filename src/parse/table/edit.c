#include "parse/table/edit.h"

#include "parse/lines.h"
#include "parse/surroundings.h"
#include "parse/table/record.h"

// No edit may part a cell or an item in two, or make a spreadsheet take a cell for a formula.
static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    const Sheet *sheet = batch->parse_context;
    Slice rest = slice_trim(text.size > 0 ? text : text_after(batch, span.end));
    bool starts_formula =
        span.start == field->span.start && rest.size > 0 && strchr("=+-@\"", rest.data[0]);
    const char *end = slice_end(text);
    bool parts_items =
        field_has(field, TRAIT_CONTINUES) && scan_to(text.data, end, ';', '|', ',') < end;
    buffer_add(out, text);
    return !starts_formula && !parts_items &&
           scan_to_control(text.data, end, '"', sheet->delimiter, 0) == end;
}

// The cell stays, and is empty.
static bool removal(const Batch *batch, const Field *field, Span *span) {
    (void)batch;
    *span = field->span;
    return !field_has(field, TRAIT_CONTINUES);
}

static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    (void)batch, (void)field, (void)out;
    *at = record->span.end;
    return false;
}

static bool record_removal(const Batch *batch, const Record *record, Span *span) {
    *span = lines_whole(batch, record->span);
    return true;
}

const Editing TABLE_EDITING = {escape, removal, insertion, record_removal};
