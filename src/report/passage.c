#include "report/passage.h"

#include "model/batch.h"

enum { REACH = 240 }; // in bytes, on each side
enum { RECORD_END = 0x1D, FIELD_END = 0x1E, SUBFIELD_START = 0x1F };

static Excerpt in_lines(const Finding *finding) {
    const Batch *batch = finding->around.batch;
    Excerpt passage = finding->excerpt;
    passage.marked = batch_source(batch, finding->place.span);
    Slice rest = slice_between(slice_end(passage.marked), slice_end(batch->text));
    Slice window = slice_head(rest, REACH);
    passage.after = slice_take_line(&window);
    passage.cut_after = passage.after.size == REACH;
    return passage;
}

static bool ends_field(char c) {
    return c == FIELD_END || c == RECORD_END;
}

// As catalogues print it, with "$" before each subfield's code.
static void append_marc(Buffer *out, Slice source) {
    for (size_t i = 0; i < source.size; i++) {
        char c = source.data[i];
        buffer_add_byte(out, (char)(c == SUBFIELD_START ? '$' : ends_field(c) ? ' ' : c));
    }
}

// The field's bytes around the span, or its decoded value around the faulty text.
static Excerpt in_marc_field(const Finding *finding) {
    Slice value = finding->around.value;
    bool is_in_value = slice_holds(value, finding->subject);
    Slice text = is_in_value ? value : finding->around.batch->text;
    Slice marked =
        is_in_value ? finding->subject : batch_source(finding->around.batch, finding->place.span);
    const char *first = marked.data;
    while (first > text.data && marked.data - first < REACH && !ends_field(first[-1])) {
        first--;
    }
    const char *last = slice_end(marked);
    bool is_whole = ends_field(slice_last(marked));
    while (!is_whole && last < slice_end(text) && last - slice_end(marked) < REACH &&
           !ends_field(*last)) {
        last++;
    }
    return (Excerpt){.before = slice_between(first, marked.data),
                     .marked = marked,
                     .after = slice_between(slice_end(marked), last)};
}

static Excerpt in_iso_2709(const Finding *finding, Buffer *storage) {
    Excerpt raw = in_marc_field(finding);
    buffer_add(storage, finding->field);
    buffer_add_string(storage, finding->field.size > 0 ? "  " : "");
    append_marc(storage, raw.before);
    size_t mark_start = storage->size;
    append_marc(storage, raw.marked);
    size_t mark_end = storage->size;
    append_marc(storage, raw.after);
    Slice text = buffer_slice(storage);
    return (Excerpt){.before = slice_head(text, mark_start),
                     .marked = slice_part(text, mark_start, mark_end),
                     .after = slice_from(text, mark_end)};
}

Excerpt passage_of(const Finding *finding, Buffer *storage) {
    const Batch *batch = finding->around.batch;
    if (!batch) {
        return finding->excerpt;
    }
    return batch->record_starts.count > 0 ? in_iso_2709(finding, storage) : in_lines(finding);
}
