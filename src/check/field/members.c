#include "check/field/members.h"

#include "check/constraints.h"
#include "check/field/required.h"

static bool is_among(Slice choices, const Field *field) {
    while (choices.size > 0) {
        if (slice_equals(slice_split(&choices, '|'), field->spec->name)) {
            return true;
        }
    }
    return false;
}

bool is_needed_by_group(const Field *field) {
    const Field *group = field_group(field);
    if (!group) {
        return false;
    }
    EACH_CONSTRAINT (each, group) {
        for (const char *const *need = (*each)->needs; need && *need; need++) {
            if (is_among(slice_of(*need), field)) {
                return true;
            }
        }
    }
    return false;
}

// The attributes of an XML element that has only text are not its members, but they follow it and
// lie inside it.
const Field *field_find_member(const Record *record, const Field *field, Slice choices) {
    const Field *found = NULL;
    for (const Field *member = field + 1;
         member < record->fields + record->field_count &&
         (member <= field + field->descendants || member->whole.start < field->whole.end);
         member += member->descendants + 1) {
        if (is_among(choices, member) && (!found || !has_content(found))) {
            found = member;
        }
    }
    return found;
}
