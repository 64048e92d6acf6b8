#include "check/name/organisation.h"

#include "value/given_names.h"
#include "value/name.h"
#include "value/name_words.h"
#include "value/word.h"

typedef struct {
    size_t count;
    Slice last;
    bool has_preposition;
    bool may_be_person;
} NameWords;

static NameWords words_of(Slice name) {
    NameWords words = {.may_be_person = name_find(name, ',') != NOT_FOUND ||
                                        slice_at(name, 0) == '{' || slice_is(name, "others")};
    for (Slice word; (word = name_take_word(&name)).size > 0; words.last = word) {
        words.has_preposition |= word_is_listed(word, "of for on");
        words.may_be_person |= name_is_initials(word) || is_digit(word.data[0]) ||
                               (words.count == 0 && is_common_given_name(word));
        words.count++;
    }
    return words;
}

// "Food" in "Food and Drug Administration".
static bool begins_organisation(Slice previous) {
    NameWords words = words_of(previous);
    return words.count == 1 && !words.may_be_person;
}

// What follows the "and" in "Centers for Disease Control and Prevention", or in "National Moss and
// Lichen Society"; or nothing.
static Slice continuation(const Field *field, Slice name) {
    Slice rest = slice_trim(value_after(field, name));
    Slice next;
    if (!slice_skip(&rest, "and") || !names_take(&rest, &next) || next.size == 0) {
        return SLICE("");
    }
    NameWords own = words_of(name);
    NameWords other = words_of(next);
    bool is_unfinished = name_word_kind(own.last) == NAME_WORD_OTHER && !name_is_initials(own.last);
    bool goes_on = own.has_preposition ? !name_is_organisation(next) && !other.may_be_person
                                       : name_word_kind(other.last) == NAME_WORD_BODY;
    return is_unfinished && goes_on ? next : SLICE("");
}

const char *check_organisation_in_list(const Context *context, const Field *field, Slice previous,
                                       Slice name) {
    Slice rest = name;
    name_take_word(&rest);
    if (rest.size == 0 || name_is_extended(name) || !name_is_organisation(name)) {
        return NULL;
    }
    Slice next = continuation(field, name);
    Slice whole = slice_between(begins_organisation(previous) ? previous.data : name.data,
                                slice_end(next.size > 0 ? next : name));
    bool has_comma = name_find(whole, ',') != NOT_FOUND;
    Finding *finding =
        report_value(context, RULE_NAME_ORGANISATION, field, whole,
                     "%s will be taken apart as %s; write an organisation in braces%s",
                     quoted(context, whole), whole.size > name.size ? "two people" : "a person",
                     has_comma ? ", with its words in their own order" : "");
    if (!has_comma) {
        fix_value(context, finding, FIX_UNSAFE, "Put the name in braces", field, whole,
                  slice_of(arena_format(&context->batch->arena, "{%.*s}", SLICE_PRINTF(whole))));
    }
    return slice_end(whole);
}

bool check_organisation_in_parts(const Context *context, const Field *field, Slice given,
                                 Slice family) {
    // A comma at the end is how RIS marks an organisation: "Acme, Inc.,".
    bool ends_as_body = slice_last(given) != ',' && name_word_kind(given) == NAME_WORD_BODY;
    if (given.size == 0 || family.size == 0 ||
        (name_word_kind(family) != NAME_WORD_BODY && !ends_as_body)) {
        return false;
    }
    report_value(context, RULE_NAME_ORGANISATION, field, field->value,
                 "an organisation is split into the family name %s and the given name %s; write "
                 "it as one name",
                 quoted(context, family), quoted(context, given));
    return true;
}
