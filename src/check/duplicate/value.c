#include "check/duplicate/value.h"

#include "base/hash.h"
#include "base/scan.h"
#include "check/tally.h"
#include "check/value.h"
#include "value/markup.h"
#include "value/word.h"

#define LONG_TEXT_ROLES                                                                            \
    (BIT(ROLE_TITLE) | BIT(ROLE_SUBTITLE) | BIT(ROLE_CONTAINER) | BIT(ROLE_ABSTRACT) |             \
     BIT(ROLE_NOTE))
#define RESTATING_TRAITS                                                                           \
    (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED) | BIT(TRAIT_LOCAL) | BIT(TRAIT_UNKNOWN))

enum { LONG_TEXT = 40, MOST_LONG_TEXTS = 16, MOST_EDITS = 256, SHORT_LIST = 6 };

static Finding *report_item(const Context *context, const Field *field, Slice item, Slice first) {
    Finding *finding = report_value(context, RULE_DUPLICATE_VALUE, field, item, "%s lists %s twice",
                                    labelled(context, field), quoted(context, item));
    relate(context, finding, field_span_of(field, first), "it is first given here");
    return finding;
}

// Mendeley parts keywords by a bare comma, and then ", " stands inside one.
static bool has_bare_comma(Slice list) {
    while (slice_split(&list, ','), list.size > 0) {
        if (!is_space(list.data[0])) {
            return true;
        }
    }
    return false;
}

// Moves the next item out of a list. A separator inside brackets or an entity parts nothing.
static Slice take_item(Slice *list, char separator, bool is_bare) {
    size_t depth = 0;
    Slice rest = *list;
    while (rest.size > 0 &&
           (rest.data[0] != separator || depth > 0 || (is_bare && is_space(slice_at(rest, 1))))) {
        char c = rest.data[0];
        rest = slice_from(rest, c == '\\' && slice_at(rest, 1) != '&' ? 2 : 1);
        depth += c == '{' || c == '(';
        depth -= depth > 0 && (c == '}' || c == ')');
        if (c == '&') {
            entity_take_layers(&rest);
        }
    }
    Slice item = slice_between(list->data, rest.data);
    *list = slice_from(rest, 1);
    return slice_trim(item);
}

// Astronomy's journals write keywords as "stars: rotation". An exporter that parts them at the
// colon leaves words that repeat, each of which belongs to its neighbour.
static bool has_cut_headings(Slice list, char separator) {
    const char *headings =
        "binaries cosmology galaxies galaxy quasars stars sun supernovae techniques";
    size_t count = 0;
    while (list.size > 0) {
        Slice item = take_item(&list, separator, false);
        count += word_is_listed(item, headings) || slice_is(item, "ISM");
    }
    return count > 1;
}

// Subject headings have commas of their own: "Models, Animal, Models, Genetic". They come by the
// dozen, so in a long list parted by commas a capital rules a word out.
static void check_list(const Context *context, const Field *field) {
    char separator = field->classes & HAS_SEMICOLON ? ';' : ',';
    const Slice list = bare_value(context->record, field);
    Slice rest = list;
    size_t most = scan_count(rest.data, slice_end(rest), separator) + 1;
    bool may_have_headings = separator == ',' && field_role(field) == ROLE_KEYWORDS;
    bool is_bare = may_have_headings && has_bare_comma(rest);
    Tally items = tally_new(&context->batch->arena, most);
    const char *previous_end = rest.data;
    // Exporters join several vocabularies, so one finding stands for all the repeats in a list.
    Finding *finding = NULL;
    for (size_t repeats = 0; rest.size > 0 && repeats < MOST_EDITS;) {
        Slice item = take_item(&rest, separator, is_bare);
        bool may_be_part = may_have_headings && !is_lower(slice_at(item, 0));
        const char *first = item.size > 2 && !(may_be_part && most > SHORT_LIST)
                                ? tally_add(&items, hash_slice(item), item.data)
                                : NULL;
        if (first && memcmp(first, item.data, item.size) == 0) {
            if (repeats == 0 && field_role(field) == ROLE_KEYWORDS &&
                has_cut_headings(list, separator)) {
                return;
            }
            finding =
                repeats++ ? finding : report_item(context, field, item, (Slice){first, item.size});
            fix_value(context, finding, may_be_part ? FIX_UNSAFE : FIX_SAFE,
                      "Remove the repeated items", field,
                      slice_between(previous_end, slice_end(item)), SLICE(""));
        }
        previous_end = slice_end(item);
    }
}

static bool are_meant_to_agree(const Record *record, const Field *a, const Field *b) {
    uint64_t roles = BIT(field_role(a)) | BIT(field_role(b));
    if (field_role(a) == field_role(b)) {
        return field_role(a) != ROLE_NOTE || slice_equals_folded(a->name, b->name);
    }
    // A whole volume is its own container. Scopus types one as a paper, but with no author.
    bool has_people = record_field(record, ROLE_PEOPLE) || record_field(record, ROLE_PERSON);
    return roles == (BIT(ROLE_TITLE) | BIT(ROLE_CONTAINER)) &&
           !(is_contribution(record_kind(record)) && has_people);
}

static void compare_long_texts(const Context *context, const Field *field, const Field *first) {
    if (!slice_equals(field->value, first->value) || !(field->classes & HAS_SPACE) ||
        are_meant_to_agree(context->record, field, first)) {
        return;
    }
    Finding *finding = report_value(context, RULE_DUPLICATE_VALUE, field, field->value,
                                    "%s has the same text as %s: %s", labelled(context, field),
                                    labelled(context, first), quoted(context, field->value));
    relate(context, finding, first->span, "it is first given here");
    const Field *note = field_role(field) == ROLE_NOTE ? field : first;
    if (field_role(note) == ROLE_NOTE) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove the note that repeats the text", note);
    }
}

static void check_orcids(const Context *context) {
    const size_t digits = sizeof "0000-0002-1825-0097" - 1;
    Tally people = tally_new(&context->batch->arena, context->record->field_count);
    EACH_FIELD (field, context->record) {
        const Field *person = field_group(field);
        if (field_role(field) != ROLE_ORCID || !is_usable(field) || field->value.size < digits ||
            !person || !field_has(person, TRAIT_AUTHOR)) {
            continue;
        }
        Slice orcid = slice_from(field->value, field->value.size - digits);
        const Field *first = tally_add(&people, hash_slice(orcid), field);
        if (first && field_group(first) != person) {
            Finding *finding =
                report_value(context, RULE_DUPLICATE_VALUE, field, field->value,
                             "ORCID iD %s is given to two authors", shown(context, orcid));
            relate(context, finding, first->span, "it is first given here");
        }
    }
}

void check_repeated_values(const Context *context) {
    const Record *record = context->record;
    if (!rule_is_on(context, RULE_DUPLICATE_VALUE) || format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *long_texts[MOST_LONG_TEXTS];
    size_t count = 0;
    EACH_FIELD (field, record) {
        Role role = field_role(field);
        if ((field->spec->traits & RESTATING_TRAITS) || !is_usable(field)) {
            continue;
        }
        if ((role == ROLE_KEYWORDS || role == ROLE_LINK) && field_has(field, TRAIT_LIST) &&
            (field->classes & (HAS_COMMA | HAS_SEMICOLON))) {
            check_list(context, field);
        } else if ((BIT(role) & LONG_TEXT_ROLES) && field->value.size >= LONG_TEXT &&
                   count < MOST_LONG_TEXTS) {
            size_t findings = context->batch->findings.count;
            for (size_t i = 0; i < count && findings == context->batch->findings.count; i++) {
                compare_long_texts(context, field, long_texts[i]);
            }
            long_texts[count++] = field;
        }
    }
    if (record_has_role(record, ROLE_ORCID)) {
        check_orcids(context);
    }
}
