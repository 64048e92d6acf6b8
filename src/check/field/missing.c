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

static void check_need(const Context *context, const Field *field, Slice choices) {
    const Field *member = field_find_member(context->record, field, choices);
    if (!member) {
        Finding *finding = report_span(context, RULE_FIELD_MISSING, field, field_name_span(field),
                                       "%s has no %s, which it needs", labelled(context, field),
                                       spell_choices(context, choices));
        finding->subject = choices;
    } else if (!has_content(member) &&
               (field_role(field) != ROLE_PERSON || person_has_name(field))) {
        report_span(context, RULE_FIELD_MISSING, member, member->whole,
                    "%s is empty, but %s needs it", labelled(context, member),
                    labelled(context, field));
    }
}

// Where a format takes text in place of an object, or refuses it, members are not to be looked for.
static bool should_have_members(const Constraint *constraint, const Field *field) {
    return !(field->flags & (FIELD_UNSURE | FIELD_BARE)) &&
           (!constraint->forms || (field->flags & FIELD_GROUP));
}

static void check_needs_of_record(const Context *context, const FieldSpec *spec) {
    const Record *record = context->record;
    for (const Constraint *const *each = spec->constraints; each && *each; each++) {
        for (const char *const *need = (*each)->needs; need && *need; need++) {
            Slice name = slice_of(*need);
            if (!record_field_named(record, name) && !is_mistyped(context, name)) {
                report_span(context, RULE_FIELD_MISSING, NULL, record->head.span,
                            "has no %s, which %s needs", *need, (*each)->is)
                    ->subject = name;
            }
        }
    }
}

static void check_members(const Context *context) {
    if (context->record->damaged || context->record->stub) {
        return;
    }
    if (context->record->spec) {
        check_needs_of_record(context, context->record->spec);
    }
    EACH_FIELD (field, context->record) {
        EACH_CONSTRAINT (each, field) {
            for (const char *const *need = (*each)->needs;
                 need && *need && should_have_members(*each, field); need++) {
                check_need(context, field, slice_of(*need));
            }
        }
    }
}

static void check_last_page(const Context *context) {
    const Record *record = context->record;
    const Field *last = record_field(record, ROLE_LAST_PAGE);
    if (is_usable(last) && !record->damaged && !record_field(record, ROLE_FIRST_PAGE) &&
        !record_field(record, ROLE_PAGES)) {
        report_value(context, RULE_FIELD_MISSING, last, last->value,
                     "has the last page %s but no first page", quoted(context, last->value));
    }
}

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
