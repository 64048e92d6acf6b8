#include "check/field/typo.h"

#include "check/field/required.h"
#include "value/word.h"

#define KNOWS_ALL_FIELDS (BIT(HABIT_CLOSED_MODEL) | BIT(HABIT_WHOLE_SHAPES))

// People switch a field off by adding to its name: xurl, _doi, note2. A doubled letter or a plural
// is a slip.
static bool is_switched_off(Slice typed, Slice name) {
    if (typed.size <= name.size) {
        return false;
    }
    size_t extra = typed.size - name.size;
    if (slice_equals_folded(slice_from(typed, extra), name)) {
        return extra > 1 || to_lower(typed.data[0]) != name.data[0];
    }
    char last = to_lower(slice_last(typed));
    return slice_equals_folded(slice_head(typed, name.size), name) &&
           (extra > 1 || (last != 's' && last != slice_last(name)));
}

static uint32_t letters_of(Slice name) {
    uint32_t letters = 0;
    for (size_t i = 0; i < name.size; i++) {
        letters |= 1U << (is_letter(name.data[i]) ? to_lower(name.data[i]) - 'a' : 26);
    }
    return letters;
}

// Whether the record lacks something that it needs and that `name` would give.
static bool is_lacking(const Context *context, Slice name) {
    const TypeSpec *type = context->record->type;
    for (const char *const *each = type ? type->required : NULL; each && *each; each++) {
        for (Slice choices = slice_of(*each); choices.size > 0;) {
            if (slice_equals(slice_split(&choices, '|'), name)) {
                return !requirement_is_met(context, slice_of(*each));
            }
        }
    }
    return false;
}

// One changed letter turns a short name into another word, such as "data" or "node", so there the
// letters must be the same, or one must have been left out, unless the record needs the field.
static bool could_be_slip(const Context *context, Slice typed, Slice name) {
    char first = to_lower(typed.data[0]);
    if (first != name.data[0] && first != name.data[1] && to_lower(typed.data[1]) != name.data[1]) {
        return false;
    }
    if (name.size <= 4 && typed.size >= name.size) {
        return letters_of(typed) == letters_of(name) ||
               (typed.size == name.size && is_lacking(context, name));
    }
    return !is_switched_off(typed, name);
}

static bool has_neighbour(const Record *record, const Field *field, Slice name) {
    EACH_FIELD (other, record) {
        if (field_group(other) == field_group(field) && slice_equals(other->name, name)) {
            return true;
        }
    }
    return false;
}

// Where the shape lists all fields, any that is not there already may be the one that was meant.
static Slice member_meant(const Record *record, const Field *field) {
    const FieldSpec *outer = field_group(field) ? field_group(field)->spec : record->spec;
    Nearest nearest = search_for_name(field->name);
    nearest.distance = field->name.size > 4 ? nearest.distance : 0;
    Slice synonym = fact_paired_with(record->format, "field-synonyms", field->name);
    for (size_t i = 0; outer->members && i <= outer->member_mask; i++) {
        const FieldSpec *member = outer->members[i];
        if (member && slice_equals(member->name, synonym)) {
            nearest = (Nearest){field->name, 0, member->name};
        } else if (member && !spec_has(member, TRAIT_UNKNOWN) &&
                   !is_switched_off(field->name, member->name)) {
            nearest_offer(&nearest, member->name);
        }
    }
    return nearest.best.data && !has_neighbour(record, field, nearest.best) ? nearest.best
                                                                            : (Slice){0};
}

Slice name_meant(const Context *context, const Field *field) {
    if (field->name.size < 3 || field->value.size == 0 ||
        context->record->field_count > MOST_FIELDS_SEARCHED ||
        names_include(&context->batch->settings->fields, field->name)) {
        return (Slice){0};
    }
    if (format_has(context->record->format, HABIT_WHOLE_SHAPES)) {
        return slice_is(field->spec->name, "*") ? member_meant(context->record, field) : (Slice){0};
    }
    Nearest nearest = search_for_name(field->name);
    const char *const *name = format_fact(context->record->format, "often-mistyped");
    for (; name && *name; name++) {
        if (could_be_slip(context, field->name, slice_of(*name))) {
            nearest_offer(&nearest, slice_of(*name));
        }
    }
    Slice meant = nearest.best.data
                      ? nearest.best
                      : fact_paired_with(context->record->format, "field-synonyms", field->name);
    return meant.data && !record_field_named(context->record, meant) ? meant : (Slice){0};
}

bool typos_supply(const Context *context, const Typos *typos, Slice choices) {
    while (choices.size > 0) {
        Slice name = slice_split(&choices, '|');
        for (size_t i = 0; i < typos->count; i++) {
            Slice meant = typos->items[i].meant;
            const FieldSpec *spec = spec_member(context->record->format->document, meant, false);
            if (slice_equals(meant, name) || (spec && spec->alias && slice_is(name, spec->alias))) {
                return true;
            }
        }
    }
    return false;
}

void find_typos(const Context *context, Typos *typos) {
    const Record *record = context->record;
    typos->count = 0;
    if (record->damaged || !(record->format->habits & KNOWS_ALL_FIELDS) ||
        !(record->traits & BIT(TRAIT_UNKNOWN))) {
        return;
    }
    EACH_FIELD (field, record) {
        if (!field_has(field, TRAIT_UNKNOWN) || typos->count == MOST_TYPOS) {
            continue;
        }
        Slice meant = name_meant(context, field);
        if (meant.size > 0 && (field_group(field) || !typos_supply(context, typos, meant))) {
            typos->items[typos->count].field = field;
            typos->items[typos->count++].meant = meant;
        }
    }
}

static bool is_forbidden(const Field *field) {
    return field->spec->constraints && field->spec->constraints[0]->forbidden;
}

static void check_typos(const Context *context) {
    Typos typos;
    find_typos(context, &typos);
    for (size_t i = 0; i < typos.count; i++) {
        const Field *field = typos.items[i].field;
        Slice meant = typos.items[i].meant;
        Span span = field_name_span(field);
        Finding *finding =
            report_span(context, RULE_FIELD_TYPO, field, span,
                        "field %s is unknown%s; did you mean %s?", quoted(context, field->name),
                        is_forbidden(field) ? "" : " and will be ignored", quoted(context, meant));
        if (!is_forbidden(field) && word_is_listed(meant, "abstract keywords")) {
            finding = demote_to_note(context, finding);
        }
        if (!(field->flags & FIELD_DERIVED)) {
            fix_source(context, finding, FIX_UNSAFE, "Correct the field's name", span, meant);
        }
    }
}

const Check CHECK_FIELD_TYPO = {
    .rules = RULE_LIST(RULE_FIELD_TYPO),
    .habits = KNOWS_ALL_FIELDS,
    .check_record = check_typos,
};
