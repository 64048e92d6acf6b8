// An item twice in a list of keywords or of keys.
#include "base/hash.h"
#include "check/duplicate/value.h"
#include "check/first_seen.h"
#include "value/markup.h"

enum { MOST_EDITS = 256, SHORT_LIST = 6 };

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
    while (slice_take_while(&rest, is_letter),
           rest.size > 0 && (rest.data[0] != separator || depth > 0 ||
                             (is_bare && is_space(slice_at(rest, 1))))) {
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

// Subject headings have commas of their own: "Models, Animal, Models, Genetic". They come by the
// dozen, so in a long list parted by commas a capital rules a word out.
static void check_list(const Context *context, const Field *field) {
    char separator = field->classes & HAS_SEMICOLON ? ';' : ',';
    Slice rest = bare_value(context->record, field);
    size_t most = scan_count(rest.data, slice_end(rest), separator) + 1;
    bool may_have_headings = separator == ',' && field_role(field) == ROLE_KEYWORDS;
    bool is_bare = may_have_headings && has_bare_comma(rest);
    FirstSeen items = first_seen_new(&context->batch->arena, most);
    const char *previous_end = rest.data;
    // Exporters join several vocabularies, so one finding stands for all the repeats in a list.
    Finding *finding = NULL;
    for (size_t repeats = 0; rest.size > 0 && repeats < MOST_EDITS;) {
        Slice item = take_item(&rest, separator, is_bare);
        bool may_be_part = may_have_headings && !is_lower(slice_at(item, 0));
        // "Handbooks, manuals, etc." is one heading.
        bool goes_on = may_have_headings && slice_starts(slice_trim(rest), "etc");
        const char *first = item.size > 2 && !goes_on && !(may_be_part && most > SHORT_LIST)
                                ? first_seen_add(&items, hash_slice(item), item.data)
                                : NULL;
        if (first && memcmp(first, item.data, item.size) == 0) {
            finding = repeats++
                          ? finding
                          : report_repeated_item(context, field, item, (Slice){first, item.size},
                                                 quoted(context, item));
            // A keyword may head the next one, as in "stars; rotation; stars; late-type", and of
            // the entries that lend their fields, the last wins.
            bool is_sure = field_role(field) == ROLE_LINK && !field_has(field, TRAIT_INHERITS);
            fix_value(context, finding, is_sure ? FIX_SAFE : FIX_UNSAFE,
                      "Remove the repeated items", field,
                      slice_between(previous_end, slice_end(item)), SLICE(""));
        }
        previous_end = slice_end(item);
    }
}

// A list that is its own text twice is spoilt by now, and its items are not reported again.
static void check_items(const Context *context) {
    if (format_has(context->record->format, HABIT_CATALOGUE)) {
        return;
    }
    EACH_FIELD (field, context->record) {
        if (field_has(field, TRAIT_LIST) &&
            field_is_among(field, ROLES(ROLE_KEYWORDS, ROLE_LINK)) &&
            (field->classes & (HAS_COMMA | HAS_SEMICOLON)) && is_usable(field) &&
            !restates_another(field)) {
            check_list(context, field);
        }
    }
}

const Check CHECK_REPEATED_ITEMS = {
    .rules = RULE_LIST(RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_KEYWORDS, ROLE_LINK),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_items,
};
