#include "parse/marc/edit.h"

#include "parse/lines.h"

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
