#include "works/people.h"

#include "value/name.h"
#include "value/people.h"
#include "works/values.h"

// Until about then, publishers often deposited the first author alone.
enum { FIRST_YEAR_OF_WHOLE_LISTS = 2010 };

// The family name of the first in a list, if that is as simple as most: "Berg, Ilse" or "Ilse Berg"
// in plain letters. Otherwise it is empty.
static Slice simple_family_name(Slice list) {
    for (;;) {
        Slice word = slice_take_while(&list, is_letter);
        if (list.size == 0 || list.data[0] == ',' || slice_starts(list, " and ")) {
            bool is_name = word.size > 3 && is_upper(word.data[0]) && is_lower(slice_last(word));
            return is_name ? word : SLICE("");
        }
        if (slice_is_folded(word, "and") || (list.data[0] != ' ' && list.data[0] != '.')) {
            return SLICE("");
        }
        list = slice_from(list, 1);
    }
}

// The member of a person's group that has the family name or the whole name; or the field itself.
static const Field *named_member(const Field *person) {
    static const Role ORDER[] = {ROLE_FAMILY, ROLE_PERSON, ROLE_ORGANISATION};
    for (size_t i = 0; i < COUNT(ORDER) && person->descendants > 0; i++) {
        const Field *member = field_member(person, ORDER[i]);
        if (member) {
            return member;
        }
    }
    return person;
}

Written first_family_name(const Field *field) {
    field = named_member(field);
    Slice name = field->value;
    if (field_role(field) == ROLE_PEOPLE) {
        Slice list = name;
        name = simple_family_name(list);
        if (name.size > 0 || !names_take(&list, &name)) {
            return (Written){name, field};
        }
    }
    bool is_whole = name.size == 0 || field_role(field) == ROLE_ORGANISATION;
    return (Written){is_whole ? name : name_family(name), field};
}

// dblp numbers its namesakes: "Wei Wang 0002".
static Slice without_number(Slice name) {
    Slice rest = name;
    while (is_digit(slice_last(rest))) {
        rest.size--;
    }
    return name.size - rest.size == 4 && slice_last(rest) == ' ' ? slice_trim(rest) : name;
}

static Slice family_with_particles(Slice name) {
    Slice family = name_family(name);
    Slice von = name_parse(name).von;
    bool precedes =
        von.size > 0 && family.size > 0 && von.data < family.data && !name_is_extended(name);
    return precedes ? slice_between(von.data, slice_end(family)) : family;
}

static Person person_named(Slice name, const Field *field, bool is_tex) {
    Person person = {.name = {name, field}, .family = name};
    name = without_number(name);
    if (is_tex && tex_unwrap(name).size < name.size && slice_at(name, 1) != '\\') {
        person.is_organisation = true;
        return person;
    }
    person.family = family_with_particles(name);
    Slice before_initials = name_without_final_initials(name);
    bool ends_in_initials = name_find(name, ',') == NOT_FOUND && before_initials.size < name.size &&
                            !name_is_suffix(slice_from(name, before_initials.size));
    person.given = ends_in_initials ? slice_trim(slice_from(name, before_initials.size))
                                    : name_parse(name).given;
    return person;
}

static Person person_in(const Field *field, bool is_tex) {
    const Field *member = named_member(field);
    if (field_role(member) == ROLE_PERSON) {
        return person_named(slice_trim(member->value), member, is_tex);
    }
    const Field *given = field_member(field, ROLE_GIVEN);
    return (Person){.name = written_in(member),
                    .family = member->value,
                    .given = given ? given->value : SLICE(""),
                    .is_organisation = field_role(member) == ROLE_ORGANISATION};
}

typedef struct {
    Work *work;
    Person items[MOST_PEOPLE];
    size_t count;
} Gathered;

static void add_person(Gathered *people, Person person) {
    if (people->count == MOST_PEOPLE) {
        people->work->has_more_people = true;
    } else if (person.family.size > 0) {
        people->items[people->count++] = person;
    }
}

// What is left of a name without the "others" or "et al." that ends a list.
static Slice without_others(Work *work, Slice name) {
    size_t size = slice_is_folded(tex_unwrap(name), "others") ? name.size : people_et_al(name).size;
    work->has_more_people |= size > 0;
    name = slice_trim(slice_head(name, name.size - size));
    name.size -= size > 0 && slice_last(name) == ',';
    return name;
}

static void add_field(Gathered *people, const Field *field) {
    Work *work = people->work;
    const Field *member = named_member(field);
    if (field_role(member) == ROLE_PEOPLE) {
        for (Slice list = member->value, name; names_take(&list, &name);) {
            add_person(people, person_named(without_others(work, name), member, work->is_tex));
        }
    } else if (without_others(work, slice_trim(member->value)).size > 0) {
        Person person = person_in(field, work->is_tex);
        if (field_role(member) == ROLE_PERSON) {
            person = person_named(without_others(work, person.name.text), member, work->is_tex);
        }
        add_person(people, person);
    }
}

static bool is_name(const Field *field) {
    return roles_has(ROLES(ROLE_PEOPLE, ROLE_PERSON, ROLE_ORGANISATION), field_role(field)) &&
           !(field->spec->traits & (BIT(TRAIT_RELATED) | BIT(TRAIT_HOST) | BIT(TRAIT_VARIANT)));
}

// Those with the trait, or without one those in `group`.
static void gather(Gathered *people, Traits trait, const Field *group) {
    EACH_FIELD (field, people->work->record) {
        if (is_name(field)) {
            if (trait ? field->spec->traits & trait : field_group(field) == group) {
                add_field(people, field);
            }
            if (field_role(field) == ROLE_PEOPLE && people->count > 0) {
                return; // a second list would be a repeated field
            }
            field += field->descendants;
        }
    }
}

static bool may_be_cut(const Work *work) {
    const Format *format = work->record->format;
    // A citation in a paper follows its journal's style, and a catalogue has one main entry.
    return work->record->role == ROLE_REFERENCE || format_has(format, HABIT_CATALOGUE) ||
           (work->people_count == 1 && format_has(format, HABIT_REGISTRY) &&
            work->year < FIRST_YEAR_OF_WHOLE_LISTS);
}

void read_people(Work *work, Arena *arena) {
    Gathered people;
    people.work = work;
    people.count = 0;
    gather(&people, BIT(TRAIT_AUTHOR), NULL);
    // In a JATS citation, the first group of names stands for the work.
    const Field *first = work->parts[PART_PEOPLE].field;
    if (people.count == 0 && first && field_group(first) && !field_has(first, TRAIT_EDITOR)) {
        gather(&people, 0, field_group(first));
        work->has_more_people = true;
    }
    if (people.count == 0) {
        gather(&people, BIT(TRAIT_EDITOR), NULL);
        work->people_are_editors = people.count > 0;
    }
    Person *kept = ARENA_NEW(arena, Person, people.count);
    memcpy(kept, people.items, people.count * sizeof *kept);
    work->people = kept;
    work->people_count = people.count;
    work->has_more_people |= may_be_cut(work);
}
