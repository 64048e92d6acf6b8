// Fields that a record's type requires, and that it neither has nor inherits; and members that a
// field requires.
#include "check/constraints.h"
#include "check/field/members.h"
#include "check/field/required.h"
#include "check/field/typo.h"
#include "check/name/malformed.h"

// "author|editor|translator" becomes "author or editor": later choices are the rare ones.
static const char *spell_choices(const Context *context, Slice choices) {
    Slice first = slice_split(&choices, '|');
    Slice second = slice_split(&choices, '|');
    slice_skip(&first, ":");
    slice_skip(&second, ":");
    return arena_format(&context->batch->arena, "%.*s%s%.*s", SLICE_PRINTF(first),
                        second.size > 0 ? " or " : "", SLICE_PRINTF(second));
}

// Exporters put the title of proceedings in `journal`, and people that of a journal in `booktitle`.
static const char *mention_stand_in(const Context *context, Slice choices) {
    const Record *parent = context->record->parent;
    if (parent && record_is_tex(parent) && slice_starts(choices, "booktitle")) {
        return arena_format(&context->batch->arena, "; give one to its parent %s",
                            quoted(context, parent->id));
    }
    Slice name = fact_paired_with(context->record->format, "stand-ins", slice_split(&choices, '|'));
    const Field *field = name.data ? record_field_named(context->record, name) : NULL;
    if (!field || field->value.size == 0) {
        return "";
    }
    return arena_format(&context->batch->arena, "; its %s does not count",
                        labelled(context, field));
}

// Such a group is reported for what it lacks.
static bool needs_members(const Field *field) {
    bool needs = false;
    EACH_CONSTRAINT (each, field) {
        needs |= (*each)->needs != NULL;
    }
    return needs && (field->flags & FIELD_GROUP);
}

static void report_missing(const Context *context, const TypeSpec *type, Slice choices) {
    const Record *record = context->record;
    const char *who = slice_is(type->name, "*") ? "every record"
                                                : arena_format(&context->batch->arena, "type %s",
                                                               quoted(context, record->type_name));
    EACH_FIELD (field, record) {
        if (requirement_names(choices, field) && needs_members(field)) {
            return;
        }
        if (requirement_names(choices, field)) {
            report_span(context, RULE_FIELD_MISSING, field, field->whole,
                        "%s is empty, but %s needs it", labelled(context, field), who);
            return;
        }
    }
    Finding *finding = report_span(context, RULE_FIELD_MISSING, NULL, record->head.span,
                                   "has no %s, which %s needs%s", spell_choices(context, choices),
                                   who, mention_stand_in(context, choices));
    finding->subject = choices;
}

// biblatex's options say when a work is listed under someone other than its author, or no one.
static bool is_waived(const Record *record, Slice choices) {
    const char *const *name = format_fact(record->format, "options-field");
    const Field *options = name ? record_field_named(record, slice_of(*name)) : NULL;
    return options && slice_starts(choices, "author") &&
           slice_find(options->value, "use") != NOT_FOUND;
}

static bool is_mistyped(const Context *context, Slice choices) {
    Typos typos;
    find_typos(context, &typos);
    return typos_supply(context, &typos, choices);
}

static void check_required(const Context *context, const TypeSpec *type) {
    if (!type) {
        return;
    }
    for (const char *const *required = type->required; *required; required++) {
        Slice choices = slice_of(*required);
        if (!requirement_is_met(context, choices) && !is_mistyped(context, choices) &&
            !is_waived(context->record, choices)) {
            report_missing(context, type, choices);
        }
    }
}

static void check_missing_fields(const Context *context) {
    const Record *record = context->record;
    if (record->damaged || record->stub) {
        return;
    }
    check_required(context, record->type);
    if (record->role == ROLE_RECORD && !slice_is(record->type_name, "*")) {
        check_required(context, record->format->any_type);
    }
}

static const char *name_of_holder(const Context *context, const Field *group) {
    Slice name = group ? SLICE("") : context->record->spec->name;
    bool is_element = name.size > 0 && slice_equals(name, context->record->type_name);
    return group ? labelled(context, group) : is_element ? shown(context, name) : "the record";
}

static void check_count(const Context *context, const Constraint *constraint, const Field *group,
                        Slice choices) {
    size_t count = 0;
    for (const Field *member = first_member(context->record, group); member;
         member = next_member(context->record, group, member)) {
        count += is_one_of(choices, member->spec->name);
    }
    if (count < constraint->times) {
        report_span(context, RULE_FIELD_MISSING, group,
                    group ? field_name_span(group) : context->record->head.span,
                    "%s has %zu %s, but needs %zu", name_of_holder(context, group), count,
                    spell_choices(context, choices), constraint->times);
    }
}

// `group` is NULL for what the record itself needs.
static void check_need(const Context *context, const Constraint *constraint, const Field *group,
                       Slice choices) {
    const Record *record = context->record;
    const Field *member = find_member(record, group, choices);
    bool is_nameless = group && field_role(group) == ROLE_PERSON && !person_has_name(group);
    if (member && (member_has_content(record, member) || is_nameless)) {
        return;
    }
    const char *holder = name_of_holder(context, group);
    Finding *finding;
    if (member) {
        finding = report_span(context, RULE_FIELD_MISSING, member, member->whole,
                              "%s is empty, but %s needs it", labelled(context, member), holder);
    } else {
        finding = report_span(context, RULE_FIELD_MISSING, group,
                              group ? field_name_span(group) : record->head.span,
                              "%s has no %s, %s", holder, spell_choices(context, choices),
                              constraint->advice ? constraint->advice : "which it needs");
        finding->subject = choices;
    }
    finding->is_tolerated = constraint->advice && !(member && member->spec->constraints);
}

static void check_needs(const Context *context, const Constraint *constraint, const Field *group) {
    const Record *record = context->record;
    const Field *given =
        constraint->given ? find_member(record, group, slice_of(constraint->given)) : NULL;
    if (constraint->given && !(given && member_has_content(record, given))) {
        return;
    }
    for (const char *const *need = constraint->needs; need && *need; need++) {
        if (constraint->times > 0) {
            check_count(context, constraint, group, slice_of(*need));
        } else {
            check_need(context, constraint, group, slice_of(*need));
        }
    }
}

// Where a format takes text in place of an object, or refuses it, members are not to be looked for.
// An element that is needed and left empty is one fault.
static bool should_have_members(const Record *record, const Constraint *constraint,
                                const Field *field) {
    return constraint->needs && !(field->flags & (FIELD_UNSURE | FIELD_BARE)) &&
           (!constraint->forms || (field->flags & FIELD_GROUP)) &&
           (member_has_content(record, field) || !is_needed(record, field));
}

// Outside a deposit, a field's own constraints say whether it may be empty.
static void check_presence(const Context *context, const Constraint *constraint) {
    const Record *record = context->record;
    for (const char *const *need = constraint->needs; need && *need; need++) {
        Slice name = slice_of(*need);
        if (!record_field_named(record, name) && !is_mistyped(context, name)) {
            report_span(context, RULE_FIELD_MISSING, NULL, record->head.span,
                        "has no %s, which %s needs", *need, constraint->is)
                ->subject = name;
        }
    }
}

static void check_members(const Context *context) {
    const Record *record = context->record;
    if (record->damaged || record->stub) {
        return;
    }
    EACH_RECORD_CONSTRAINT (each, record) {
        if (is_bound_by_schema(record)) {
            check_needs(context, *each, NULL);
        } else {
            check_presence(context, *each);
        }
    }
    EACH_FIELD (field, record) {
        EACH_CONSTRAINT (each, field) {
            if (should_have_members(record, *each, field)) {
                check_needs(context, *each, field);
            }
        }
    }
}

static void check_last_page(const Context *context) {
    const Record *record = context->record;
    const Field *last = record_field(record, ROLE_LAST_PAGE);
    if (is_usable(last) && !record->damaged && !record_field(record, ROLE_FIRST_PAGE) &&
        !record_field(record, ROLE_PAGES)) {
        Finding *finding =
            report_value(context, RULE_FIELD_MISSING, last, last->value,
                         "has the last page %s but no first page", quoted(context, last->value));
        finding->is_tolerated = !is_needed(record, last);
    }
}

// Many journals number only their issues, but bibtex's styles warn of it.
static void check_issue(const Context *context) {
    const Record *record = context->record;
    if (!is_for_bibtex(record->format) || record_kind(record) != KIND_ARTICLE || record->damaged) {
        return;
    }
    const Field *issue = record_field_named(record, SLICE("number"));
    if (is_usable(issue) && !requirement_is_met(context, SLICE("volume"))) {
        report_value(context, RULE_FIELD_MISSING, issue, issue->value,
                     "has the number %s but no volume, of which bibtex warns; if the journal has "
                     "no volumes, give the number as the volume",
                     quoted(context, issue->value));
    }
}

const Check CHECK_VOLUME_MISSING = {
    .rules = RULE_LIST(RULE_FIELD_MISSING),
    .roles = ROLES_INIT(ROLE_ISSUE),
    .habits = BIT(HABIT_TEX),
    .check_record = check_issue,
};

const Check CHECK_FIRST_PAGE_MISSING = {
    .rules = RULE_LIST(RULE_FIELD_MISSING),
    .roles = ROLES_INIT(ROLE_LAST_PAGE),
    .check_record = check_last_page,
};

const Check CHECK_MEMBER_MISSING = {
    .rules = RULE_LIST(RULE_FIELD_MISSING),
    .habits = BIT(HABIT_CONSTRAINED),
    .check_record = check_members,
};

const Check CHECK_FIELD_MISSING = {
    .rules = RULE_LIST(RULE_FIELD_MISSING),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_missing_fields,
};
