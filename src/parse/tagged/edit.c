#include "parse/tagged/edit.h"

#include "parse/lines.h"
#include "parse/surroundings.h"
#include "parse/tagged/layout.h"

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    // An empty field's line may end right after its tag.
    if (field->value.size == 0 && !is_space(slice_last(text_before(batch, span.start)))) {
        buffer_add_byte(out, ' ');
    }
    buffer_add(out, text);
    return lines_can_hold(text);
}

// A record needs its first line, and further values need the tag above them.
static bool removal(const Batch *batch, const Field *field, Span *span) {
    Layout layout = layout_of(batch->format);
    *span = lines_whole(batch, field->whole);
    Slice before = text_before(batch, span->start);
    for (; slice_last(before) == ' ' || slice_last(before) == '\t'; before.size--) {
        span->start--;
    }
    Slice after = text_after(batch, span->end);
    TaggedLine next;
    bool leads = !(field->flags & FIELD_ITEM) && slice_trim(after).size > 0 &&
                 !layout_split(&layout, lines_take_filled(&after), &next);
    return !leads && !slice_equals(field->name, layout.start);
}

// The record's last line with a tag, other than the one that ends it. Its first line does not
// count, as nothing may stand before that.
static const Field *last_tagged(const Record *record, const Field *leaving) {
    for (size_t i = record->field_count; i > 1; i--) {
        const Field *field = &record->fields[i - 1];
        if (!(field->flags & FIELD_ITEM) && field != leaving) {
            return field;
        }
    }
    return NULL;
}

// The path is the tag, and the qualifier a word in brackets after the value.
static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    const Field *model = last_tagged(record, field->leaving);
    if (record->field_count == 0 || !model) {
        return false;
    }
    Slice lead = space_before(batch, model->whole.start);
    const Field *last = &record->fields[record->field_count - 1];
    *at = (last == field->leaving ? last - 1 : last)->whole.end;

    Layout layout = layout_of(batch->format);
    int width = layout.separator[0] ? (int)layout.separator_column : 0;
    buffer_format(out, "%.*s%s%-*.*s%s %.*s", SLICE_PRINTF(lead), layout.prefix, width,
                  SLICE_PRINTF(field->path), layout.separator, SLICE_PRINTF(field->value));
    if (field->qualifier.size > 0) {
        buffer_format(out, " [%.*s]", SLICE_PRINTF(field->qualifier));
    }
    return is_line_end(slice_at(lead, 0)) && lines_can_hold(field->value);
}

static bool record_removal(const Batch *batch, const Record *record, Span *span) {
    *span = with_own_lines(batch, record->span);
    return true;
}

const Editing TAGGED_EDITING = {escape, removal, insertion, record_removal};
