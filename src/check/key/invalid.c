// Citation keys that are missing or cannot be cited, in the formats whose description says what a
// key may not hold.
#include "check/check.h"

static bool is_visible(char c) {
    return (unsigned char)c > ' ';
}

static void report_character(const Context *context, const char *what) {
    const Record *record = context->record;
    Finding *finding = report_span(context, RULE_KEY_INVALID, NULL, record->head.span,
                                   "the key holds %s; rename it, here and where it is cited", what);
    finding->subject = record->id;
}

static void check_key(const Context *context) {
    const Record *record = context->record;
    if (record->damaged) {
        return;
    }
    const char *const *forbidden = format_fact(record->format, "not-in-keys");
    if (!forbidden) {
        return;
    }
    Slice rest = record->id;
    slice_take_while(&rest, is_visible);
    if (record->id.size == 0) {
        report_span(context, RULE_KEY_MISSING, NULL, record->head.span,
                    "this @%s has no key, so it cannot be cited; write one before the first field",
                    shown(context, record->type_name));
    } else if (slice_find_byte(record->id, ',') != NOT_FOUND) {
        report_character(context, "a comma");
    } else if (slice_find_byte(record->id, '}') != NOT_FOUND) {
        report_character(context, "a }, which ends the entry");
    } else if (rest.size > 0) {
        report_character(context, is_space(rest.data[0]) ? "a blank" : "a control character");
    } else {
        while (*forbidden && slice_find_byte(record->id, **forbidden) == NOT_FOUND) {
            forbidden++;
        }
        if (*forbidden) {
            report_character(context, arena_format(&context->batch->arena,
                                                   "%s, which biber cannot read", *forbidden));
        }
    }
}

const Check CHECK_KEY = {
    .rules = RULE_LIST(RULE_KEY_MISSING, RULE_KEY_INVALID),
    .habits = BIT(HABIT_TEX),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_key,
};
