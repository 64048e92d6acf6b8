#include "check/date/month.h"

#include "check/value.h"
#include "value/date.h"

static bool has_year(const Record *record) {
    for (int depth = 0; record && depth <= MOST_ANCESTORS; record = record->parent, depth++) {
        EACH_FIELD (field, record) {
            if ((field_role(field) == ROLE_YEAR || field_role(field) == ROLE_DATE) &&
                field_has(field, TRAIT_ISSUED)) {
                return true;
            }
        }
    }
    return record != NULL;
}

// A style can translate and shorten the macro jan, but prints {January} as it stands.
static void check_macro_is_used(const Context *context, const Field *field) {
    Slice text = bare_value(context->record, field);
    DatePart month = month_named(slice_head(text, text.size - (slice_last(text) == '.')));
    if (!part_is_known(month) || (field->flags & (FIELD_BARE | FIELD_INDIRECT))) {
        return;
    }
    const char *name = month_name(month.number);
    const char macro[] = {to_lower(name[0]), name[1], name[2], '\0'};
    Finding *finding =
        report_value(context, RULE_DATE_STYLE, field, text,
                     "month %s is text, which styles print as it is; write the macro %s",
                     quoted(context, text), macro);
    // The macro takes the place of all that follows the equals sign, delimiters included.
    Slice value = batch_source(context->batch, field->whole);
    slice_split(&value, '=');
    slice_take_while(&value, is_space);
    if (slice_find_byte(value, '#') == NOT_FOUND && slice_find_byte(value, '%') == NOT_FOUND) {
        fix_source(context, finding, FIX_UNSAFE, "Use the month's macro",
                   (Span){field->whole.end - value.size, field->whole.end}, slice_of(macro));
    }
}

static void check_spelling(const Context *context, const Field *field) {
    Slice text = bare_value(context->record, field);
    DatePart month = month_misspelt(text);
    if (part_is_known(month)) {
        const char *name = month_name(month.number);
        Finding *finding =
            report_value(context, RULE_DATE_FORMAT, field, text, "month %s is misspelt; write %s",
                         quoted(context, text), name);
        fix_value(context, finding, FIX_SAFE, "Correct the month's name", field, text,
                  slice_of(name));
    }
}

void check_month(const Context *context, const Field *field) {
    if (!is_usable(field) || !record_is_tex(context->record)) {
        return;
    }
    if (!(field->flags & FIELD_INDIRECT)) {
        check_spelling(context, field);
    }
    Slice text = field->value;
    DatePart year;
    if (rule_is_on(context, RULE_DATE_INCOMPLETE) && !context->record->damaged &&
        !has_year(context->record) && !years_take(&text, &year)) {
        report_value(context, RULE_DATE_INCOMPLETE, field, field->value,
                     "month %s has no year to go with it", quoted(context, field->value));
    }
    if (rule_is_on(context, RULE_DATE_STYLE)) {
        check_macro_is_used(context, field);
    }
}
