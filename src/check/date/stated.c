#include "check/date/stated.h"

bool holds_year(const Record *record, const Field *field) {
    return field_role(field) == ROLE_YEAR ||
           (field_has(field, TRAIT_FREE) && field_has(field, TRAIT_ISSUED) &&
            slice_all(field->value, is_digit) && !format_has(record->format, HABIT_CATALOGUE));
}

// Seasons, ranges and months in other languages are all in use, and are left unknown.
DatePart part_in(const Context *context, const Field *field) {
    if (!is_usable(field)) {
        return (DatePart){0};
    }
    Slice text = bare_value(context->record, field);
    if (is_digit(slice_at(text, 0))) {
        return field_has(field, TRAIT_FREE) ? (DatePart){0} : date_part(text);
    }
    return field_role(field) == ROLE_MONTH
               ? month_named(slice_head(text, text.size - (slice_last(text) == '.')))
               : (DatePart){0};
}

const char *period_shown(const Context *context, const Period *period) {
    Buffer *text = &context->batch->scratch;
    text->size = 0;
    period_append_iso(text, period);
    return arena_copy(&context->batch->arena, buffer_slice(text)).data;
}
