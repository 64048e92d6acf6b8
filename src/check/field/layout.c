#include "check/field/layout.h"

#include "check/field/members.h"
#include "check/field/typo.h"

// Its place in the order, or NOT_FOUND.
static size_t rank_of(const Constraint *constraint, const Field *member) {
    for (size_t rank = 0; constraint->order[rank]; rank++) {
        if (is_called_one_of(slice_of(constraint->order[rank]), member)) {
            return rank;
        }
    }
    return NOT_FOUND;
}

const Field *find_out_of_order(const Record *record, const Constraint *constraint,
                               const Field *group, const Field **early) {
    size_t furthest = 0;
    for (const Field *member = first_member(record, group); member;
         member = next_member(record, group, member)) {
        size_t rank =
            slice_at(member->spec->name, 0) == '@' ? NOT_FOUND : rank_of(constraint, member);
        if (rank < furthest) {
            return member;
        }
        if (rank != NOT_FOUND && rank > furthest) {
            furthest = rank;
            *early = member;
        }
    }
    return NULL;
}

Slice sibling_meant(const Record *record, const Field *field) {
    const FieldSpec *outer = field_group(field) ? field_group(field)->spec : record->spec;
    Nearest nearest = search_for_name(field->name);
    for (size_t i = 0; outer && outer->members && i <= outer->member_mask; i++) {
        if (outer->members[i] && slice_at(outer->members[i]->name, 0) != '@') {
            nearest_offer(&nearest, outer->members[i]->name);
        }
    }
    return nearest.best;
}
