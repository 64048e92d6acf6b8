// One person's name: alone in its field, in parts, or taken from a list.
#include "check/flaws.h"
#include "check/name/list.h"
#include "check/text/text.h"
#include "value/name.h"
#include "value/people.h"

enum { SHORTEST_SHOUTED = 4, LONGEST_COMMON_FAMILY = 5 };

static bool is_shouted(Slice family) {
    return family.size >= SHORTEST_SHOUTED && slice_all(family, is_upper);
}

// "D Schloss" and "J.H.Berg", but not "O Briain" or "St. John".
static bool begins_with_initial(Slice family) {
    char letter = slice_at(family, 0);
    char next = slice_at(family, 1);
    return is_upper(letter) && family.size > 3 && (next == '.' || (next == ' ' && letter != 'O'));
}

static const char *suspicion_of_family(Slice family) {
    if (is_shouted(family)) {
        return "is written in capitals, which no style can undo";
    }
    if ((is_digit(slice_last(family)) || slice_last(family) == '*') &&
        is_lower(slice_at(family, family.size - 2))) {
        return "ends with the mark of a footnote";
    }
    return begins_with_initial(family) ? "has an initial inside the family name" : NULL;
}

static const char *suspicion_of_name(const Field *field, Slice text) {
    Name name = name_parse(text);
    if (name_find(text, ',') != NOT_FOUND) {
        return suspicion_of_family(name.family);
    }
    // Outside BibTeX, "Berg JH" is a form of its own, and one word may be an organisation.
    if (field_role(field) != ROLE_PEOPLE) {
        return NULL;
    }
    if (name.given.size > 0 && name.family.data[0] != '{' && name_is_initials(name.family) &&
        !name_is_suffix(name.family)) {
        return "ends with initials, which are read as the family name; put a comma before them";
    }
    return name.given.size > 0 || !is_shouted(name.family) ? suspicion_of_family(name.family)
                                                           : NULL;
}

bool check_suspect_name(const Context *context, const Field *field, Slice name) {
    const char *suspicion = field_role(field) == ROLE_FAMILY ? suspicion_of_family(name)
                                                             : suspicion_of_name(field, name);
    return suspicion && report_value(context, RULE_NAME_SUSPECT, field, name, "%s %s",
                                     quoted(context, name), suspicion);
}

static bool is_balanced(Slice text) {
    return scan_count(text.data, slice_end(text), '{') ==
           scan_count(text.data, slice_end(text), '}');
}

Slice check_et_al(const Context *context, const Field *field, Slice name) {
    Slice et_al = people_et_al(name);
    if (et_al.size == 0) {
        return name;
    }
    Finding *finding =
        report_value(context, RULE_NAME_ET_AL, field, et_al,
                     "%s is read as part of a name; write \"and others\"", quoted(context, et_al));
    Slice person = slice_head(name, name.size - et_al.size);
    while (is_space(slice_last(person)) || slice_last(person) == ',' || slice_last(person) == '~') {
        person.size--;
    }
    bool ends_list = slice_trim(value_after(field, name)).size == 0;
    if (ends_list && is_balanced(et_al) && is_balanced(person) && slice_last(person) != '\\' &&
        (person.size > 0 || slice_trim(value_before(field, name)).size > 0)) {
        fix_value(context, finding, FIX_SAFE, "Write \"and others\"", field,
                  slice_from(name, person.size),
                  person.size > 0 ? SLICE(" and others") : SLICE("others"));
    }
    return person;
}

// A short family name, such as Zhang or Smith, is shared too widely, and so are initials.
static bool cannot_be_namesake(Slice name) {
    Name parts = name_parse(name);
    Slice given = name_take_word(&parts.given);
    return parts.family.size > LONGEST_COMMON_FAMILY && is_ascii(parts.family.data[0]) &&
           given.size > 0 && !name_is_initials(given);
}

static bool is_same_name(Slice a, Slice b) {
    return a.size == b.size && slice_at(a, 0) == slice_at(b, 0) && slice_equals(a, b);
}

void check_repeated_people(const Context *context, const Field *field, const Slice *names,
                           size_t count) {
    Flaws flaws = {.context = context, .field = field};
    Slice original = {0};
    Slice repeat = {0};
    for (size_t later = 1; later < count; later++) {
        size_t i = 0;
        while (i < later && !is_same_name(names[i], names[later])) {
            i++;
        }
        if (i == later || !cannot_be_namesake(names[later])) {
            continue;
        }
        if (flaws.count == 0) {
            original = names[i];
            repeat = names[later];
        }
        flaws_add(&flaws, slice_between(slice_end(names[later - 1]), slice_end(names[later])),
                  FIX_UNSAFE, SLICE(""));
    }
    if (flaws.count > 0) {
        Finding *finding =
            report_value(context, RULE_DUPLICATE_VALUE, field, repeat, "%s names %s twice%s",
                         labelled(context, field), quoted(context, repeat), flaws_others(&flaws));
        relate(context, finding, field_span_of(field, original), "first named here");
        flaws_fix(&flaws, finding, "Remove the repeated name");
    }
}

// An organisation is not marked as one here, so only what is plainly people counts.
static bool is_several_people(const Field *field) {
    Slice rest = field->value;
    if (field->classes & (HAS_SEMICOLON | HAS_AMPERSAND)) {
        Slice joint;
        Slice first = people_take_run(&rest, &joint);
        return people_is_plainly_one(first) &&
               people_is_plainly_one(people_take_run(&rest, &joint));
    }
    Slice first;
    Slice second;
    if (names_take(&rest, &first) && names_take(&rest, &second)) {
        return people_is_plainly_one(first) && people_is_plainly_one(second);
    }
    // A library's heading goes on with dates and a role: "Berg, J. H., 1901-1980, author".
    size_t comma = slice_find_byte(field->value, ',');
    if (comma == NOT_FOUND || (field->classes & HAS_DIGIT) ||
        slice_find_byte(slice_from(field->value, comma + 1), ',') == NOT_FOUND) {
        return false;
    }
    Commas commas = people_commas(field->value);
    rest = field->value;
    return commas == COMMAS_PAIR ||
           (commas == COMMAS_PART && name_is_initials(name_take_word(&rest)));
}

static bool check_dangling_comma(const Context *context, const Field *field) {
    Slice name = field->value;
    if (slice_last(name) != ',' || name.size == 1) {
        return false;
    }
    Finding *finding =
        report_value(context, RULE_NAME_MALFORMED, field, name, "%s in %s ends with a comma",
                     quoted(context, name), labelled(context, field));
    while (slice_last(name) == ',' || is_space(slice_last(name))) {
        name.size--;
    }
    fix_value(context, finding, FIX_SAFE, "Remove the comma", field, value_after(field, name),
              SLICE(""));
    return finding != NULL;
}

static bool check_one_name(const Context *context, const Field *field) {
    Role role = field_role(field);
    Slice et_al = people_et_al(field->value);
    if (et_al.size > 0) {
        return report_value(context, RULE_NAME_ET_AL, field, et_al,
                            "%s in %s is read as a name; list the people instead",
                            quoted(context, et_al), labelled(context, field));
    }
    if (role == ROLE_ORGANISATION) {
        return false;
    }
    if (role == ROLE_PERSON && is_several_people(field)) {
        return report_value(context, RULE_NAME_SEPARATOR, field, field->value,
                            "%s is read as one person; give each a field of their own",
                            quoted(context, field->value));
    }
    if (role != ROLE_PERSON && check_dangling_comma(context, field)) {
        return true;
    }
    if (role != ROLE_GIVEN && rule_is_on(context, RULE_NAME_SUSPECT)) {
        check_suspect_name(context, field, field->value);
    }
    return false;
}

bool check_name_field(const Context *context, const Field *field) {
    if (field_has(field, TRAIT_FREE) || field_has(field, TRAIT_ISBD)) {
        return false;
    }
    return field_role(field) == ROLE_PEOPLE ? check_name_list(context, field)
                                            : check_one_name(context, field);
}

static bool has_name(const Field *person) {
    for (const Field *part = person; part <= person + person->descendants; part++) {
        if (field_is_among(part, NAME_ROLES) &&
            (part->value.size > 0 || (part->flags & FIELD_UNSURE))) {
            return true;
        }
    }
    return false;
}

void check_people(const Context *context) {
    const Record *record = context->record;
    if (!record_has_role(record, ROLE_PERSON) || record->damaged ||
        record->role == ROLE_REFERENCE) {
        return;
    }
    const Field *end = record->fields + record->field_count;
    for (const Field *field = record->fields; field < end; field++) {
        if (field_role(field) != ROLE_PERSON) {
            continue;
        }
        if ((field->flags & FIELD_GROUP) && !has_name(field)) {
            report_span(context, RULE_NAME_MALFORMED, field, field->whole,
                        "%s has a person with no name", labelled(context, field));
        }
        field += field->descendants;
    }
}
