// A volume that holds more than its number, or the year in its place.
#include "check/check.h"
#include "value/word.h"
#include "works/work.h"

static bool is_year_of(const Context *context, Slice text) {
    return text.size == 4 && slice_all(text, is_digit) &&
           work_has_year(work_of(context->batch, context->record), (int)slice_number(text));
}

static bool is_label_end(char c) {
    return c == '.' || c == '~' || is_space(c);
}

static void check_volume(const Context *context) {
    const Record *record = context->record;
    if (format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *field = record_field(record, ROLE_VOLUME);
    if (!is_usable(field) || field_has(field, TRAIT_FREE)) {
        return;
    }
    Slice text = bare_value(record, field);
    Slice rest = text;
    Slice label = slice_take_while(&rest, is_letter);
    slice_take_while(&rest, is_label_end);
    if (word_is_listed(label, "vol volume") && slice_all(rest, is_digit)) {
        Finding *finding = report_value(
            context, RULE_VOLUME_SUSPECT, field, text,
            "volume %s has a label, which the citation style adds itself", quoted(context, text));
        fix_value(context, finding, FIX_SAFE, "Remove the label", field, text, rest);
    } else if (is_year_of(context, text)) {
        report_value(context, RULE_VOLUME_SUSPECT, field, text,
                     "volume %s is the year; few journals number their volumes so",
                     shown(context, text));
    } else if (slice_take_while(&rest, is_digit).size > 0 && slice_skip(&rest, "(") &&
               slice_last(rest) == ')' && !record_has_role(record, ROLE_ISSUE)) {
        report_value(context, RULE_VOLUME_SUSPECT, field, text,
                     "volume %s includes the issue, which belongs in a field of its own",
                     quoted(context, text));
    }
}

const Check CHECK_VOLUME = {
    .rules = RULE_LIST(RULE_VOLUME_SUSPECT),
    .roles = ROLES_INIT(ROLE_VOLUME),
    .check_record = check_volume,
};
