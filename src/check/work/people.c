#include "check/work/people.h"

#include "check/work/source.h"
#include "value/name.h"
#include "works/values.h"

enum { MOST_NAMES_SHOWN = 3 };

static const char ORDER[] = "Use the source's names";

static Slice joined(const Context *context, Slice first, const char *joint, Slice second) {
    return slice_of(arena_format(&context->batch->arena, "%.*s%s%.*s", SLICE_PRINTF(first),
                                 first.size > 0 && second.size > 0 ? joint : "",
                                 SLICE_PRINTF(second)));
}

static Slice spoken_name(const Context *context, const Person *person) {
    return joined(context, person->given, " ", person->family);
}

static const char *quoted_name(const Context *context, const Work *work, size_t index) {
    return quoted_from(context, work, spoken_name(context, &work->people[index]));
}

static const char *quoted_list(const Context *context, const Work *work) {
    Slice list = SLICE("");
    for (size_t i = 0; i < smaller(work->people_count, MOST_NAMES_SHOWN); i++) {
        list = joined(context, list, ", ", spoken_name(context, &work->people[i]));
    }
    Slice more = work->people_count > MOST_NAMES_SHOWN ? SLICE("…") : SLICE("");
    return quoted_from(context, work, joined(context, list, ", ", more));
}

// In the order in which `model`, a name in the citation, is written.
static Slice written_name(const Context *context, const Work *known, size_t index, Slice model) {
    const Person *person = &known->people[index];
    Slice family = retyped_from(context, known, person->family);
    Slice given = retyped_from(context, known, person->given);
    bool is_tex = record_is_tex(context->record);
    if (is_tex && person->is_organisation && !known->is_tex) {
        return slice_of(arena_format(&context->batch->arena, "{%.*s}", SLICE_PRINTF(family)));
    }
    bool is_inverted = name_find(model, ',') != NOT_FOUND || name_find(family, ' ') != NOT_FOUND;
    return is_inverted ? joined(context, family, ", ", given) : joined(context, given, " ", family);
}

static Written all_names_in(const Field *list) {
    return (Written){slice_trim(list->value), list};
}

static bool fix_list(const Context *context, Finding *finding, const Work *cited,
                     const Work *known) {
    const Written *first = &cited->people[0].name;
    Buffer list = {0};
    for (size_t i = 0; i < known->people_count; i++) {
        buffer_add_string(&list, i > 0 ? " and " : "");
        buffer_add(&list, written_name(context, known, i, first->text));
    }
    buffer_add_string(&list, known->has_more_people ? " and others" : "");
    bool is_made =
        fix_written(context, finding, ORDER, all_names_in(first->field), buffer_slice(&list));
    buffer_free(&list);
    return is_made;
}

// The group of a person's name and what else is said of them; or the name itself.
static const Field *person_field(const Person *person) {
    const Field *group = field_group(person->name.field);
    return group && field_role(group) == ROLE_PERSON ? group : person->name.field;
}

static bool fix_person(const Context *context, Finding *finding, const Person *person,
                       const Work *known, size_t index) {
    const Field *group = person_field(person);
    // An iD or an affiliation would pass to somebody else.
    if (field_member(group, ROLE_ORCID) || field_member(group, ROLE_TEXT)) {
        return false;
    }
    const Field *field = person->name.field;
    const Person *right = &known->people[index];
    bool is_in_parts = field_role(field) == ROLE_FAMILY;
    if (!is_in_parts && fix_written(context, finding, ORDER, person->name,
                                    written_name(context, known, index, person->name.text))) {
        return true;
    }
    // Where a comma may part two people, as in a table, no edit may bring one in.
    Written given = {person->given, is_in_parts ? field_member(group, ROLE_GIVEN) : field};
    return fix_written(context, finding, ORDER, (Written){person->family, field},
                       retyped_from(context, known, right->family)) &&
           (given.text.size == 0 || fix_written(context, finding, ORDER, given,
                                                retyped_from(context, known, right->given)));
}

// Where each person has a field, names can be rewritten and one removed, but none added.
static bool fix_fields(const Context *context, Finding *finding, const Work *cited,
                       const Match *match) {
    const Work *known = match->candidate->work;
    const PeopleMatch *people = &match->comparison.people;
    if (people->fault == PEOPLE_ADDED && people->faults == 1) {
        return fix_by_removal(context, finding, FIX_UNSAFE, "Remove the name",
                              person_field(&cited->people[people->in_a]));
    }
    bool is_possible = cited->people_count == known->people_count;
    for (size_t i = 0; i < cited->people_count && is_possible; i++) {
        is_possible = fix_person(context, finding, &cited->people[i], known, i);
    }
    return is_possible;
}

static bool fix_people(const Context *context, Finding *finding, const Work *cited,
                       const Match *match) {
    const Work *known = match->candidate->work;
    const PeopleMatch *people = &match->comparison.people;
    if (people->fault == PEOPLE_REPLACED && people->faults == 1) {
        return fix_person(context, finding, &cited->people[people->in_a], known, people->in_b);
    }
    return field_role(cited->people[0].name.field) == ROLE_PEOPLE
               ? fix_list(context, finding, cited, known)
               : fix_fields(context, finding, cited, match);
}

static const char *describe(const Context *context, const Work *cited, const Match *match) {
    const Work *known = match->candidate->work;
    const PeopleMatch *people = &match->comparison.people;
    const char *source = match->candidate->source;
    const char *noun = cited->people_are_editors ? "editor" : "author";
    Arena *arena = &context->batch->arena;
    const char *more =
        people->faults > 1 ? arena_format(arena, " and %d more", people->faults - 1) : "";
    switch (people->fault) {
    case PEOPLE_ADDED:
        return arena_format(arena, "%s%s %s not among the %ss that %s has, %s",
                            quoted_name(context, cited, people->in_a), more, *more ? "are" : "is",
                            noun, source, quoted_list(context, known));
    case PEOPLE_DROPPED:
        return arena_format(arena, "the %ss lack %s%s, whom %s has", noun,
                            quoted_name(context, known, people->in_b), more, source);
    case PEOPLE_REPLACED:
    case PEOPLE_REORDERED:
        return arena_format(arena, "%s%s %d is %s, but %s has %s",
                            people->fault == PEOPLE_REORDERED ? "the order differs: " : "", noun,
                            people->in_a + 1, quoted_name(context, cited, people->in_a), source,
                            quoted_name(context, known, people->in_b));
    default:
        return arena_format(arena, "the %ss are %s, but %s has %s", noun,
                            quoted_list(context, cited), source, quoted_list(context, known));
    }
}

void report_people(const Context *context, const Work *cited, const Match *match) {
    const PeopleMatch *people = &match->comparison.people;
    Written at = cited->people[smaller(people->in_a, cited->people_count - 1)].name;
    bool is_whole = people->fault == PEOPLE_ALL_OTHER;
    if (field_role(at.field) == ROLE_PEOPLE && (is_whole || people->fault == PEOPLE_DROPPED)) {
        at = all_names_in(at.field);
    }
    Finding *finding =
        report_difference(context, match->candidate, at, "%s", describe(context, cited, match));
    if (!fix_people(context, finding, cited, match)) {
        finding->fix = NULL;
    }
}
