// A month that is written as text, where a macro would serve.
#include "check/check.h"
#include "value/date.h"

// A style can translate and shorten the macro jan, but prints {January} as it stands.
static bool check_macro_is_used(const Context *context, const Field *field) {
    Slice text = bare_value(context->record, field);
    DatePart month = month_named(slice_head(text, text.size - (slice_last(text) == '.')));
    if (!part_is_known(month) || (field->flags & (FIELD_BARE | FIELD_INDIRECT))) {
        return false;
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
    return false;
}

const Check CHECK_MONTH_MACRO = {
    .rules = RULE_LIST(RULE_DATE_STYLE),
    .roles = ROLES_INIT(ROLE_MONTH),
    .habits = BIT(HABIT_TEX),
    .traits = BIT(TRAIT_ISSUED),
    .check_field = check_macro_is_used,
};
