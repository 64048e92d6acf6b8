// What MARC 21 itself demands of a record: the sizes of its parts, and tags that it defines.
#include "base/utf8.h"
#include "check/checks.h"

enum { TAG_SIZE = 3, LEADER_SIZE = 24, FIXED_FIELD_SIZE = 40 };

static bool is_indicator(const Field *member) {
    return (member->flags & FIELD_DERIVED) != 0;
}

static bool is_described(const Field *field) {
    return slice_at(field->spec->name, 0) != '*';
}

static void check_size(const Context *context, const Field *field, const char *name, size_t size) {
    size_t length = utf8_length(field->value);
    if (length != size && !(field->flags & (FIELD_UNSURE | FIELD_GROUP))) {
        report_span(context, RULE_MARC_STRUCTURE, field, field->span,
                    "%s should have %zu characters but has %zu, so its positions cannot be trusted",
                    name, size, length);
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
    } else if (slice_is(field->spec->name, "008")) {
        check_size(context, field, "008", FIXED_FIELD_SIZE);
    }
}

// MARC 21 leaves letters, and the digit 9 anywhere in a tag, to each library.
static bool is_local_tag(Slice tag) {
    return !slice_all(tag, is_digit) || slice_find_byte(tag, '9') != NOT_FOUND;
}

static void check_indicator(const Context *context, const Field *field, Slice name) {
    const Field *given = NULL;
    for (const Field *member = field + 1; member <= field + smaller(field->descendants, 2);
         member++) {
        given = slice_equals(member->name, name) ? member : given;
    }
    const FieldSpec *defined = spec_member(field->spec, name, false);
    if (defined ? spec_member(defined, given ? given->value : SLICE("#"), false) != NULL : !given) {
        return;
    }
    report_span(context, RULE_MARC_UNDEFINED, field, given ? given->span : field_name_span(field),
                "MARC 21 does not define %s as the %s indicator of %s",
                given ? quoted(context, given->value) : "a blank",
                slice_last(name) == '1' ? "first" : "second", labelled(context, field));
}

static void check_defined(const Context *context, const Field *field) {
    if (!is_described(field) && !is_local_tag(field->name)) {
        report_span(context, RULE_MARC_UNDEFINED, field, field_name_span(field),
                    "MARC 21 does not define tag %s; local fields have a 9 in their tag",
                    labelled(context, field));
    }
    if (field_has(field, TRAIT_LOCAL) || !(field->flags & FIELD_GROUP)) {
        return;
    }
    // Invenio leaves indicators blank or gives them meanings of its own.
    if (!format_fact(context->record->format, "free-indicators")) {
        check_indicator(context, field, SLICE("ind1"));
        check_indicator(context, field, SLICE("ind2"));
    }
    EACH_MEMBER (member, field) {
        if (!is_described(member) && !is_indicator(member) && !slice_is(member->name, "9")) {
            report_span(context, RULE_MARC_UNDEFINED, member, field_name_span(member),
                        "MARC 21 does not define subfield $%s in %s", shown(context, member->name),
                        labelled(context, field));
        }
    }
}

void check_marc(const Context *context) {
    const Record *record = context->record;
    if (!format_has(record->format, HABIT_MARC) || record->owner) {
        return;
    }
    // Only bibliographic tags are described.
    bool defines = rule_is_on(context, RULE_MARC_UNDEFINED) && !record->stub;
    for (const Field *field = record->fields; field < record->fields + record->field_count;
         field += field->descendants + 1) {
        if (!(field->flags & FIELD_DERIVED)) {
            check_structure(context, field);
            if (defines) {
                check_defined(context, field);
            }
        }
    }
}
