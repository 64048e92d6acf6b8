#include "parse/marc/edit.h"

#include "parse/lines.h"
#include "parse/surroundings.h"

static size_t count_subfields(const Field *group) {
    size_t indicators = 0;
    for (size_t i = 1; i <= smaller(group->descendants, 2); i++) {
        indicators += (group[i].flags & FIELD_DERIVED) != 0;
    }
    return group->descendants - indicators;
}

bool marc_line_removal(const Batch *batch, const Field *field, Span *span) {
    *span = field->whole;
    if (field->name.size == 1) {
        // A cited work's subfields have no group that would tell how many they are.
        return field_group(field) && count_subfields(field_group(field)) > 1;
    }
    Slice before = slice_head(batch->text, span->start - batch->start);
    while (before.size > 0 && !is_line_end(slice_last(before))) {
        before.size--;
    }
    *span = lines_whole(batch, (Span){batch->start + before.size, span->end});
    return true;
}

// In Aleph's and Invenio's text, two records of one number would become one if they met.
bool marc_line_record_removal(const Batch *batch, const Record *record, Span *span) {
    *span = with_own_lines(batch, record->span);
    Slice above = lines_last(text_before(batch, span->start));
    Slice below = text_after(batch, span->end);
    Slice number = slice_take_while(&above, is_digit);
    return !record->owner &&
           (number.size == 0 || !slice_equals(number, slice_take_while(&below, is_digit)));
}
