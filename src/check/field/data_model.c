// A record against its format's types and fields: type-unknown, field-typo, field-unknown and
// field-missing.
#include "base/nearest.h"
#include "check/checks.h"
#include "check/field/required.h"

static Nearest search_for(Slice typed) {
    return (Nearest){.typed = typed, .distance = typed.size >= 8 ? 2 : 1};
}

// The second word of the pair "first:second" among these facts that starts with `first`.
static Slice paired_with(const Format *format, const char *key, Slice first) {
    for (const char *const *pair = format_fact(format, key); pair && *pair; pair++) {
        Slice second = slice_of(*pair);
        if (slice_equals_folded(slice_split(&second, ':'), first)) {
            return second;
        }
    }
    return (Slice){0};
}

static Slice type_meant(const Format *format, Slice typed) {
    Slice synonym = paired_with(format, "type-synonyms", typed);
    if (synonym.data || typed.size < 4) {
        return synonym;
    }
    Nearest nearest = search_for(typed);
    for (const TypeSpec *type = format->types; type->name.data; type++) {
        nearest_offer(&nearest, type->name);
    }
    return nearest.best;
}

static bool has_all_for(const Context *context, const TypeSpec *type) {
    const char *const *required = type->required;
    while (*required && requirement_is_met(context, slice_of(*required))) {
        required++;
    }
    return !*required;
}

static void report_unknown_type(const Context *context) {
    const Record *record = context->record;
    Slice meant = type_meant(record->format, record->type_name);
    const char *name = quoted(context, record->type_name);
    Finding *finding = NULL;
    if (meant.data) {
        finding = report_span(context, RULE_TYPE_UNKNOWN, NULL, record->type_span,
                              "type %s is unknown; did you mean %s?", name, quoted(context, meant));
        // An entry that lacks what the type requires may have been meant as another.
        if (has_all_for(context, format_type(record->format, meant))) {
            fix_source(context, finding, FIX_UNSAFE, "Correct the type", record->type_span, meant);
        }
    } else {
        finding = report_span(context, RULE_TYPE_UNKNOWN, NULL, record->type_span,
                              "type %s is unknown, so the entry is treated as \"misc\"", name);
    }
    if (finding) {
        finding->subject = record->type_name;
    }
}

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

// The name that an unknown field was meant to have, or an empty slice.
static Slice name_meant(const Context *context, const Field *field) {
    if (field->name.size < 3 || field->value.size == 0 ||
        context->record->field_count > MOST_FIELDS_SEARCHED ||
        names_include(&context->batch->settings->fields, field->name)) {
        return (Slice){0};
    }
    Nearest nearest = search_for(field->name);
    const char *const *name = format_fact(context->record->format, "often-mistyped");
    for (; name && *name; name++) {
        if (could_be_slip(context, field->name, slice_of(*name))) {
            nearest_offer(&nearest, slice_of(*name));
        }
    }
    Slice meant = nearest.best.data
                      ? nearest.best
                      : paired_with(context->record->format, "field-synonyms", field->name);
    return meant.data && !record_field_named(context->record, meant) ? meant : (Slice){0};
}

// The names that a record's field-typo findings offer, which field-missing need not ask for again.
enum { MOST_TYPOS = 16 };
typedef struct {
    Slice names[MOST_TYPOS];
    size_t count;
} Offered;

static bool is_offered(const Offered *offered, Slice choices) {
    while (choices.size > 0) {
        Slice name = slice_split(&choices, '|');
        for (size_t i = 0; i < offered->count; i++) {
            if (slice_equals(offered->names[i], name)) {
                return true;
            }
        }
    }
    return false;
}

static bool report_typo(const Context *context, const Field *field, Offered *offered) {
    if (!rule_is_on(context, RULE_FIELD_TYPO) || offered->count + 2 > MOST_TYPOS) {
        return false;
    }
    Slice meant = name_meant(context, field);
    if (meant.size == 0 || is_offered(offered, meant)) {
        return false;
    }
    Span span = field_name_span(field);
    Finding *finding = report_span(context, RULE_FIELD_TYPO, field, span,
                                   "field %s is unknown and will be ignored; did you mean %s?",
                                   quoted(context, field->name), quoted(context, meant));
    fix_source(context, finding, FIX_UNSAFE, "Correct the field's name", span, meant);
    offered->names[offered->count++] = meant;
    const FieldSpec *spec = spec_member(context->record->format->document, meant, false);
    if (spec && spec->alias) {
        offered->names[offered->count++] = slice_of(spec->alias);
    }
    return true;
}

static void check_unknown_field(const Context *context, const Field *field, Offered *offered) {
    if (report_typo(context, field, offered) || !rule_is_on(context, RULE_FIELD_UNKNOWN)) {
        return;
    }
    bool is_annotation = slice_find_folded(field->name, "+an") != NOT_FOUND;
    if (!is_annotation && !names_include(&context->batch->settings->fields, field->name)) {
        report_span(context, RULE_FIELD_UNKNOWN, field, field_name_span(field),
                    "field %s is unknown, and standard styles ignore it",
                    quoted(context, field->name));
    }
}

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
    Slice name = paired_with(context->record->format, "stand-ins", slice_split(&choices, '|'));
    const Field *field = name.data ? record_field_named(context->record, name) : NULL;
    if (!field || field->value.size == 0) {
        return "";
    }
    return arena_format(&context->batch->arena, "; its %s does not count",
                        labelled(context, field));
}

static void report_missing(const Context *context, const TypeSpec *type, Slice choices) {
    const Record *record = context->record;
    const char *who = slice_is(type->name, "*") ? "every record"
                                                : arena_format(&context->batch->arena, "type %s",
                                                               quoted(context, record->type_name));
    EACH_FIELD (field, record) {
        if (requirement_names(choices, field)) {
            report_span(context, RULE_FIELD_MISSING, field, field->whole,
                        "%s is empty, but %s needs it", labelled(context, field), who);
            return;
        }
    }
    Finding *finding = report_span(context, RULE_FIELD_MISSING, NULL, record->head.span,
                                   "has no %s, which %s needs%s", spell_choices(context, choices),
                                   who, mention_stand_in(context, choices));
    if (finding) {
        finding->subject = choices;
    }
}

// biblatex's options say when a work is listed under someone other than its author, or no one.
static bool is_waived(const Record *record, Slice choices) {
    const char *const *name = format_fact(record->format, "options-field");
    const Field *options = name ? record_field_named(record, slice_of(*name)) : NULL;
    return options && slice_starts(choices, "author") &&
           slice_find(options->value, "use") != NOT_FOUND;
}

static void check_required(const Context *context, const TypeSpec *type, const Offered *offered) {
    if (!type) {
        return;
    }
    for (const char *const *required = type->required; *required; required++) {
        Slice choices = slice_of(*required);
        if (!requirement_is_met(context, choices) && !is_offered(offered, choices) &&
            !is_waived(context->record, choices)) {
            report_missing(context, type, choices);
        }
    }
}

void check_data_model(const Context *context) {
    const Record *record = context->record;
    if (record->role == ROLE_REFERENCE || record->damaged) {
        return;
    }
    Offered offered;
    offered.count = 0;
    if (format_has(record->format, HABIT_CLOSED_MODEL)) {
        if (!record->type && record->type_name.size > 0 &&
            !names_include(&context->batch->settings->types, record->type_name)) {
            report_unknown_type(context);
        }
        EACH_FIELD (field, record) {
            if (field_has(field, TRAIT_UNKNOWN)) {
                check_unknown_field(context, field, &offered);
            }
        }
    }
    if (!record->stub && rule_is_on(context, RULE_FIELD_MISSING)) {
        check_required(context, record->type, &offered);
        if (record->role == ROLE_RECORD && !slice_is(record->type_name, "*")) {
            check_required(context, record->format->any_type, &offered);
        }
    }
}
