// Values that are buried in the name of a journal or book, and have no field of their own.
#include "check/field/numbering.h"
#include "check/isbn/in_prose.h"
#include "check/pages/in_prose.h"
#include "check/pages/reversed.h"
#include "value/doi.h"

static bool lacks(const Record *record, Roles roles) {
    for (; record; record = record->parent) {
        if (roles_meet(record->roles, roles)) {
            return false;
        }
    }
    return true;
}

static void report_buried(const Context *context, const Field *field, Slice part,
                          const char *what) {
    if (part.size > 0) {
        report_value(context, RULE_FIELD_BURIED, field, part,
                     "%s holds the %s %s, which belongs in a field of its own",
                     labelled(context, field), what, shown(context, part));
    }
}

static void check_buried(const Context *context) {
    const Record *record = context->record;
    // A catalogue transcribes, and a reference has few fields to put things in.
    if (record->owner || record->damaged || format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *field = record_field(record, ROLE_CONTAINER);
    if (!is_usable(field) || !(field->classes & HAS_DIGIT)) {
        return;
    }
    Slice rest = field->value;
    if (record_kind(record) == KIND_ARTICLE && find_page_range(rest).size == 0) {
        report_buried(context, field, find_numbering(bare_value(record, field)), "numbering");
    }
    Number number;
    while (lacks(record, ROLES(ROLE_ISBN, ROLE_STANDARD_NUMBER)) &&
           take_number_from_prose(&rest, &number)) {
        if (number_kind(&number) == NUMBER_ISBN && number_is_valid(&number)) {
            report_buried(context, field, number.text, "ISBN");
        }
    }
    if ((field->classes & HAS_SLASH) && !record_has_role(record, ROLE_DOI)) {
        report_buried(context, field, doi_find(field->value), "DOI");
    }
    if ((field->classes & (HAS_HYPHEN | HAS_NON_ASCII)) &&
        !roles_meet(record->roles, ROLES(PAGE_ROLES))) {
        Slice range = find_page_range(field->value);
        report_buried(context, field, range, "page range");
        check_range_in_prose(context, field, range);
    }
}

const Check CHECK_BURIED = {
    .rules = RULE_LIST(RULE_FIELD_BURIED, RULE_PAGES_REVERSED),
    .roles = ROLES_INIT(ROLE_CONTAINER),
    .records = ROLES_INIT(ROLE_RECORD, ROLE_PARENT),
    .check_record = check_buried,
};
