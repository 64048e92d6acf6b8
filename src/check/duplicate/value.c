#include "check/duplicate/value.h"

#include "base/hash.h"
#include "check/first_seen.h"

#define LONG_TEXT_ROLES TITLE_ROLES, ROLE_CONTAINER, ROLE_ABSTRACT, ROLE_NOTE

enum { LONG_TEXT = 40, MOST_LONG_TEXTS = 16 };

Finding *report_repeated_item(const Context *context, const Field *field, Slice item, Slice first,
                              const char *spelling) {
    Finding *finding = report_value(context, RULE_DUPLICATE_VALUE, field, item, "%s lists %s twice",
                                    labelled(context, field), spelling);
    relate(context, finding, field_span_of(field, first), "it is first given here");
    return finding;
}

Finding *report_repeated_person(const Faults *repeats, Slice name, Slice first) {
    const Context *context = repeats->context;
    const Field *field = repeats->field;
    Finding *finding =
        report_value(context, RULE_DUPLICATE_VALUE, field, name, "%s names %s twice%s",
                     labelled(context, field), quoted(context, name), faults_others(repeats));
    relate(context, finding, field_span_of(field, first), "first named here");
    return finding;
}

Finding *report_repeated_field(const Context *context, const Field *field, const Field *first,
                               Slice gist) {
    Finding *finding =
        report_span(context, RULE_DUPLICATE_VALUE, field, field->span, "%s %s is given twice",
                    labelled(context, field), quoted(context, gist));
    relate(context, finding, first->span, "it is first given here");
    return finding;
}

static bool are_meant_to_agree(const Record *record, const Field *a, const Field *b) {
    if (field_role(a) == field_role(b)) {
        return field_role(a) != ROLE_NOTE || slice_equals_folded(a->name, b->name);
    }
    // A whole volume is its own container. Scopus types one as a paper, but with no author.
    bool has_people = record_field(record, ROLE_PEOPLE) || record_field(record, ROLE_PERSON);
    return field_is_among(a, ROLES(ROLE_TITLE, ROLE_CONTAINER)) &&
           field_is_among(b, ROLES(ROLE_TITLE, ROLE_CONTAINER)) &&
           !(is_contribution(record_kind(record)) && has_people);
}

// Returns whether the two have one text, and should not.
static bool compare_long_texts(const Context *context, const Field *field, const Field *first) {
    if (!slice_equals(field->value, first->value) || !(field->classes & HAS_SPACE) ||
        are_meant_to_agree(context->record, field, first)) {
        return false;
    }
    Finding *finding = report_value(context, RULE_DUPLICATE_VALUE, field, field->value,
                                    "%s has the same text as %s: %s", labelled(context, field),
                                    labelled(context, first), quoted(context, field->value));
    if (field_role(first) == ROLE_ABSTRACT) {
        finding = demote_to_note(context, finding);
    }
    relate(context, finding, first->span, "it is first given here");
    const Field *note = field_role(field) == ROLE_NOTE ? field : first;
    if (field_role(note) == ROLE_NOTE) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove the note that repeats the text", note);
    }
    return true;
}

static void check_long_texts(const Context *context) {
    const Record *record = context->record;
    if (format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *texts[MOST_LONG_TEXTS];
    size_t count = 0;
    EACH_FIELD (field, record) {
        if (field->value.size < LONG_TEXT || !field_is_among(field, ROLES(LONG_TEXT_ROLES)) ||
            restates_another(field) || !is_usable(field) || count == MOST_LONG_TEXTS) {
            continue;
        }
        size_t i = 0;
        while (i < count && !compare_long_texts(context, field, texts[i])) {
            i++;
        }
        texts[count++] = field;
    }
}

static void check_orcids(const Context *context) {
    const size_t digits = sizeof "0000-0002-1825-0097" - 1;
    FirstSeen people = first_seen_new(&context->batch->arena, context->record->field_count);
    EACH_FIELD (field, context->record) {
        const Field *person = field_group(field);
        if (field_role(field) != ROLE_ORCID || !is_usable(field) || field->value.size < digits ||
            !person || !field_has(person, TRAIT_AUTHOR)) {
            continue;
        }
        Slice orcid = slice_from(field->value, field->value.size - digits);
        const Field *first = first_seen_add(&people, hash_slice(orcid), field);
        if (first && field_group(first) != person) {
            Finding *finding =
                report_value(context, RULE_DUPLICATE_VALUE, field, field->value,
                             "ORCID iD %s is given to two authors", shown(context, orcid));
            relate(context, finding, first->span, "it is first given here");
        }
    }
}

const Check CHECK_REPEATED_LONG_TEXT = {
    .rules = RULE_LIST(RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(LONG_TEXT_ROLES),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_long_texts,
};

const Check CHECK_REPEATED_ORCID = {
    .rules = RULE_LIST(RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_ORCID),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_orcids,
};
