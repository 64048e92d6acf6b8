#include "check/field/members.h"

#include "check/constraints.h"
#include "check/field/required.h"

bool is_one_of(Slice choices, Slice name) {
    while (choices.size > 0) {
        if (slice_equals(slice_split(&choices, '|'), name)) {
            return true;
        }
    }
    return false;
}

static bool is_called_one_of(Slice choices, const Field *field) {
    return is_one_of(choices, field->spec->name) ||
           (field->spec->alias && is_one_of(choices, slice_of(field->spec->alias)));
}

// The attributes of an XML element that has only text are not its members, but they follow it and
// lie inside it.
static bool lies_in(const Field *field, const Field *outer) {
    return field <= outer + outer->descendants ||
           (field->whole.start < outer->whole.end && field->whole.start > outer->whole.start);
}

static const Field *bearer_of(const Record *record, const Field *attribute) {
    const Field *field = attribute;
    while (field > record->fields && is_attribute(field)) {
        field--;
    }
    return field != attribute && lies_in(attribute, field) ? field : field_group(attribute);
}

// Looking back first keeps the time linear where a group has many empty members.
static bool is_the_one_found(const Record *record, const Field *group, Slice choices,
                             const Field *field) {
    for (const Field *other = field; other > (group ? group + 1 : record->fields);) {
        other--;
        if (is_called_one_of(choices, other) && bearer_of(record, other) == group) {
            return false;
        }
    }
    return find_member(record, group, choices) == field;
}

bool is_needed(const Record *record, const Field *field) {
    const Field *group = bearer_of(record, field);
    const FieldSpec *spec = group ? group->spec : is_bound_by_schema(record) ? record->spec : NULL;
    for (const Constraint *const *each = spec ? spec->constraints : NULL; each && *each; each++) {
        for (const char *const *need = (*each)->needs; need && *need; need++) {
            if (is_called_one_of(slice_of(*need), field) &&
                is_the_one_found(record, group, slice_of(*need), field)) {
                return true;
            }
        }
    }
    return false;
}

static const Field *member_at(const Record *record, const Field *group, const Field *field) {
    bool is_member =
        field < record->fields + record->field_count && (!group || lies_in(field, group));
    return is_member ? field : NULL;
}

const Field *first_member(const Record *record, const Field *group) {
    return record->field_count > 0 ? member_at(record, group, group ? group + 1 : record->fields)
                                   : NULL;
}

const Field *next_member(const Record *record, const Field *group, const Field *member) {
    const Field *next = member_at(record, group, member + member->descendants + 1);
    while (next && is_attribute(next) && lies_in(next, member)) {
        next = member_at(record, group, next + 1);
    }
    return next;
}

bool member_has_content(const Record *record, const Field *member) {
    return has_content(member) ||
           (field_role(member) == ROLE_OTHER && first_member(record, member));
}

const Field *find_member(const Record *record, const Field *group, Slice choices) {
    const Field *found = NULL;
    for (const Field *member = first_member(record, group); member;
         member = next_member(record, group, member)) {
        if (is_called_one_of(choices, member)) {
            if (member_has_content(record, member)) {
                return member;
            }
            found = found ? found : member;
        }
    }
    return found;
}
