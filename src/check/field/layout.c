#include "check/field/layout.h"

#include "check/constraints.h"
#include "check/field/members.h"
#include "check/field/report_shape.h"
#include "check/field/typo.h"

// The name that the description has in the field's place and that is a slip away from its own.
static Slice sibling_meant(const Record *record, const Field *field) {
    const FieldSpec *outer = field_group(field) ? field_group(field)->spec : record->spec;
    Nearest nearest = search_for_name(field->name);
    for (size_t i = 0; outer && outer->members && i <= outer->member_mask; i++) {
        if (outer->members[i] && slice_at(outer->members[i]->name, 0) != '@') {
            nearest_offer(&nearest, outer->members[i]->name);
        }
    }
    return slice_equals(nearest.best, field->name) ? (Slice){0} : nearest.best;
}

static void report_undefined(const Context *context, const Field *field) {
    Span span = field ? field_name_span(field) : context->record->head.span;
    Slice meant = field ? sibling_meant(context->record, field) : (Slice){0};
    report_shape(context, field, span, "the schema has no element %s here%s%s%s",
                 quoted(context, batch_source(context->batch, span)),
                 meant.data ? "; did you mean " : "", meant.data ? quoted(context, meant) : "",
                 meant.data ? "?" : "");
}

static bool fits(const Record *record, const OrderSlot *slot, const Field *member) {
    return slice_equals(slot->name, member->spec->name) &&
           (!slot->holding.data || find_member(record, member, slot->holding));
}

static const OrderSlot *find_slot(const Record *record, const OrderSlot *from,
                                  const Field *member) {
    for (const OrderSlot *slot = from; slot->name.data; slot++) {
        if (fits(record, slot, member)) {
            return slot;
        }
    }
    return NULL;
}

// Elements of one name that the schema tells apart by their namespaces go by what they hold.
static const char *name_in(const Context *context, const OrderSlot *slot, const char *name) {
    return slot->holding.data ? arena_format(&context->batch->arena, "%s with %s", name,
                                             shown(context, slot->holding))
                              : name;
}

// The members that have stood in one place of an order so far.
typedef struct {
    const OrderSlot *slot;
    const Field *first;
    size_t count;
} Run;

static void report_misplaced(const Context *context, const Field *member, const OrderSlot *slot,
                             const char *relation, Run run) {
    report_shape(context, member, field_name_span(member), "%s %s %s",
                 name_in(context, slot, labelled(context, member)), relation,
                 name_in(context, run.slot, shown(context, run.first->name)));
}

// A field that its description never lets repeat is left to duplicate-field.
static void report_surplus(const Context *context, const Field *member, const OrderSlot *slot) {
    if (field_has(member, TRAIT_REPEATS) || field_has(member, TRAIT_LOCAL)) {
        report_shape(context, member, field_name_span(member), "%s may occur %s",
                     name_in(context, slot, labelled(context, member)),
                     slot->most == 1
                         ? "only once"
                         : arena_format(&context->batch->arena, "at most %zu times", slot->most));
    }
}

// Returns false once it has reported the member.
static bool take_in_order(const Context *context, const OrderSlot *order, Run *run,
                          const Field *member) {
    const OrderSlot *slot = find_slot(context->record, run->slot ? run->slot : order, member);
    slot = slot ? slot : find_slot(context->record, order, member);
    if (!slot) {
        return true;
    }
    if (!run->slot || slot->rank > run->slot->rank) {
        *run = (Run){slot, member, 1};
    } else if (slot->rank < run->slot->rank) {
        report_misplaced(context, member, slot, "must come before", *run);
        return false;
    } else if (!slice_equals(slot->name, run->slot->name)) {
        report_misplaced(context, member, slot, "may not stand beside", *run);
        return false;
    } else if (++run->count > slot->most) {
        report_surplus(context, member, slot);
        return false;
    }
    return true;
}

static bool is_in_order(const Context *context, const OrderSlot *order, const Field *group) {
    Run run = {0};
    for (const Field *member = first_member(context->record, group); member;
         member = next_member(context->record, group, member)) {
        if (!is_attribute(member) && !take_in_order(context, order, &run, member)) {
            return false;
        }
    }
    return true;
}

static bool is_undefined(const FieldSpec *spec) {
    for (const Constraint *const *each = spec->constraints; each && *each; each++) {
        if ((*each)->is_undefined) {
            return true;
        }
    }
    return false;
}

static bool has_a_slot(const Record *record, const FieldSpec *outer, const Field *member) {
    for (const Constraint *const *each = outer->constraints; *each; each++) {
        if ((*each)->order && find_slot(record, (*each)->order, member)) {
            return true;
        }
    }
    return false;
}

// One shape describes several kinds of work, and so has elements that some of them may not hold.
static void check_closed(const Context *context, const FieldSpec *outer, const Field *group) {
    const Record *record = context->record;
    for (const Field *member = first_member(record, group); member;
         member = next_member(record, group, member)) {
        if (!is_attribute(member) && !field_has(member, TRAIT_UNKNOWN) &&
            !has_a_slot(record, outer, member) && !is_undefined(member->spec)) {
            report_undefined(context, member);
        }
    }
}

static bool has_constraint(const FieldSpec *spec, const Constraint *constraint) {
    const Constraint *const *each = spec->constraints;
    while (each && *each && *each != constraint) {
        each++;
    }
    return each && *each;
}

// A parent that is misspelt, or that lacks the same, has been reported already.
static void check_place(const Context *context, const Constraint *constraint) {
    const Record *record = context->record;
    for (const Record *parent = record->parent; parent; parent = parent->parent) {
        if (is_one_of(slice_of(constraint->after), parent->spec->name) ||
            is_undefined(parent->spec) || has_constraint(parent->spec, constraint)) {
            return;
        }
    }
    Slice choices = slice_of(constraint->after);
    report_shape(context, NULL, record->head.span, "%s has no %s before it",
                 shown(context, record->spec->name), shown(context, slice_split(&choices, '|')));
}

void check_layout(const Context *context, const Field *field) {
    const Record *record = context->record;
    const FieldSpec *spec = field ? field->spec : record->spec;
    bool is_sound = true;
    for (const Constraint *const *each = spec->constraints; *each; each++) {
        if ((*each)->is_undefined) {
            report_undefined(context, field);
            return;
        }
        if ((*each)->order && is_sound) {
            is_sound = is_in_order(context, (*each)->order, field);
        }
        if ((*each)->is_closed) {
            check_closed(context, spec, field);
        }
        if (!field && (*each)->after) {
            check_place(context, *each);
        }
        if (!field && (*each)->forbidden) {
            report_shape(context, NULL, record->head.span, "%s %s", shown(context, spec->name),
                         (*each)->forbidden);
        }
    }
}
