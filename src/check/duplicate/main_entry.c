// A catalogue record's main entry, given again as an added entry: one person in both 100 and 700.
#include "check/duplicate/value.h"

static Slice without_final_punctuation(Slice text) {
    while (text.size > 0 && strchr(" .,;", slice_last(text))) {
        text.size--;
    }
    return text;
}

// Another role, title or affiliation makes it another entry.
static bool say_the_same(const Field *main, const Field *added) {
    for (size_t i = 1; main->descendants == added->descendants && i <= main->descendants; i++) {
        if (!slice_equals(main[i].name, added[i].name) ||
            !slice_equals(without_final_punctuation(main[i].value),
                          without_final_punctuation(added[i].value))) {
            return false;
        }
    }
    return main->descendants == added->descendants;
}

static void check_added_entries(const Context *context) {
    const Field *name = NULL;
    EACH_FIELD (field, context->record) {
        const Field *entry = field_group(field);
        if (!entry || !field_is_among(field, ROLES(ROLE_PERSON, ROLE_ORGANISATION))) {
            continue;
        }
        if (field_has(field, TRAIT_AUTHOR)) {
            name = name ? name : field;
        } else if (name && is_usable(field) && say_the_same(field_group(name), entry)) {
            Finding *finding =
                report_repeated_field(context, entry, field_group(name), field->value);
            fix_by_removal(context, finding, FIX_UNSAFE, "Remove the added entry", entry);
        }
    }
}

const Check CHECK_REPEATED_MAIN_ENTRY = {
    .rules = RULE_LIST(RULE_DUPLICATE_VALUE),
    .habits = BIT(HABIT_MARC),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_added_entries,
};
