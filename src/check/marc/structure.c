// The sizes that MARC 21 demands of a record's parts.
#include "base/utf8.h"
#include "check/marc/described.h"
#include "value/word.h"

enum { TAG_SIZE = 3, LEADER_SIZE = 24, FIXED_FIELD_SIZE = 40 };

static void check_size(const Context *context, const Field *field, const char *name, size_t size) {
    size_t length = utf8_length(field->value);
    if (length != size && !(field->flags & (FIELD_UNSURE | FIELD_GROUP))) {
        report_span(context, RULE_MARC_STRUCTURE, field, field->span,
                    "%s should have %zu characters but has %zu, so its positions cannot be trusted",
                    name, size, length);
    }
}

// Converters to ISO 2709 copy these numbers, and readers then cut the fields by them.
static void check_count(const Context *context, const Field *leader, size_t at, const char *right,
                        const char *what) {
    Slice given = slice_part(leader->value, at, at + 2);
    if (leader->value.size == LEADER_SIZE && slice_all(given, is_digit) &&
        !slice_is(given, right)) {
        report_value(context, RULE_MARC_STRUCTURE, leader, given,
                     "leader/%zu-%zu gives %s as %s, but MARC 21 always has %s", at, at + 1, what,
                     shown(context, given), right);
    }
}

static void check_structure(const Context *context, const Field *field) {
    if (is_described(field) && !field_has(field, TRAIT_CONTROL)) {
        return;
    }
    if (field->name.size != TAG_SIZE || !slice_all(field->name, is_alphanumeric)) {
        report_span(context, RULE_MARC_STRUCTURE, field, field_name_span(field),
                    "tag %s is not three digits or letters", quoted(context, field->name));
    } else if (slice_is(field->name, "LDR")) {
        check_size(context, field, "the leader", LEADER_SIZE);
        check_count(context, field, 10, "22", "the sizes of indicators and subfield codes");
        check_count(context, field, 20, "45", "the layout of the directory");
    } else if (slice_is(field->spec->name, "008")) {
        check_size(context, field, "008", FIXED_FIELD_SIZE);
    }
}

static bool is_main_entry(const Field *field) {
    return word_is_listed(field->spec->name, "100 110 111 130");
}

// The same tag twice is a repeated field. Invenio and UNIMARC use these tags in other ways.
static void check_main_entries(const Context *context) {
    const Format *format = context->record->format;
    const Field *first = NULL;
    EACH_TAG (field, context->record) {
        if (slice_at(field->name, 0) != '1' || !is_main_entry(field)) {
            continue;
        }
        first = first ? first : field;
        if (field->spec != first->spec && !format_fact(format, "free-indicators") &&
            !format_fact(format, "free-tags")) {
            Finding *finding = report_span(
                context, RULE_MARC_STRUCTURE, field, field_name_span(field),
                "%s is a second main entry, beside %s; MARC 21 allows one, so make it an added "
                "entry (7%.2s)",
                labelled(context, field), labelled(context, first), field->name.data + 1);
            relate(context, finding, field_name_span(first), "the first is here");
            return;
        }
    }
}

static void check_sizes(const Context *context) {
    check_main_entries(context);
    EACH_TAG (field, context->record) {
        if (!(field->flags & FIELD_DERIVED)) {
            check_structure(context, field);
        }
    }
}

const Check CHECK_MARC_STRUCTURE = {
    .rules = RULE_LIST(RULE_MARC_STRUCTURE),
    .habits = BIT(HABIT_MARC),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_sizes,
};
