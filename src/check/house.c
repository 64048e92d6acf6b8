#include "check/house.h"

// A list of values longer than this is counted in a message, not spelt out.
enum { MOST_VALUES_SHOWN = 8 };

// Whether `label` is the field's name after those of its groups: "author.family", "245$a".
static bool has_label(const Field *field, Slice label) {
    size_t start = label.size - field->name.size;
    if (label.size < field->name.size ||
        !slice_equals_folded(slice_from(label, start), field->name)) {
        return false;
    }
    const Field *group = field_group(field);
    char separator = slice_at(label, start - 1);
    if (!group) {
        return start == 0;
    }
    return (separator == '.' || separator == '$') && has_label(group, slice_head(label, start - 1));
}

static bool is_subject(const HouseRule *rule, const Field *field) {
    if (roles_has(rule->roles, field_role(field)) && !field_has(field, TRAIT_RELATED) &&
        !field_has(field, TRAIT_VARIANT)) {
        return true;
    }
    for (size_t i = 0; i < rule->fields.count; i++) {
        if (has_label(field, slice_of(rule->fields.items[i]))) {
            return true;
        }
    }
    return false;
}

// A rule about a group is about each value in it.
static bool is_subject_value(const HouseRule *rule, const Field *field) {
    bool has_value = field->value.size > 0 || (field->flags & FIELD_UNSURE);
    for (; has_value && field; field = field_group(field)) {
        if (is_subject(rule, field)) {
            return true;
        }
    }
    return false;
}

static const char *alternatives(const Strings *words, const char *quote, Arena *arena) {
    const char *text = "";
    for (size_t i = 0; i < words->count && i < MOST_VALUES_SHOWN; i++) {
        const char *joint = i == 0 ? "" : i + 1 < words->count ? ", " : " or ";
        text = arena_format(arena, "%s%s%s%s%s", text, joint, quote, words->items[i], quote);
    }
    return words->count > MOST_VALUES_SHOWN
               ? arena_format(arena, "%s or %zu more", text, words->count - MOST_VALUES_SHOWN)
               : text;
}

static const char *subject_name(const HouseRule *rule, Arena *arena) {
    const char *text = alternatives(&rule->fields, "", arena);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (roles_has(rule->roles, role)) {
            text = arena_format(arena, "%s%s%s", text, text[0] ? " or " : "", role_name(role));
        }
    }
    return text;
}

static const char *demand(const HouseRule *rule, Arena *arena) {
    if (rule->kind == HOUSE_PRESENT) {
        return "must be present";
    }
    if (rule->kind == HOUSE_ONE_OF) {
        return arena_format(arena, "must be %s", alternatives(&rule->values, "\"", arena));
    }
    return arena_format(arena, "must %smatch `%s`", rule->kind == HOUSE_FORBID ? "not " : "",
                        rule->pattern_text);
}

const char *house_rule_demand(const HouseRule *rule, Arena *arena) {
    const char *types = alternatives(&rule->types, "", arena);
    const char *formats = alternatives(&rule->formats, "", arena);
    const char *each = rule->each ? arena_format(arena, " for each %s", rule->each) : "";
    return arena_format(arena, "In every %s%s%s%s%s, %s %s%s.", formats, formats[0] ? " " : "",
                        rule->references ? "record or reference" : "record",
                        types[0] ? " of type " : "", types, subject_name(rule, arena),
                        demand(rule, arena), each);
}

// Reading first spares the threads a fight over the memory.
static void note(atomic_bool *flag, bool holds) {
    if (holds && !*flag) {
        *flag = true;
    }
}

static bool is_listed(const Strings *values, Slice value) {
    for (size_t i = 0; i < values->count; i++) {
        if (slice_is(value, values->items[i])) {
            return true;
        }
    }
    return false;
}

// The value of a field or, if `field` is NULL, the key that heads a BibTeX entry.
static void check_value(const Context *context, const HouseRule *rule, Level level,
                        const Field *field) {
    Arena *arena = &context->batch->arena;
    Slice value = field ? field->value : context->record->id;
    Slice part = value;
    note(&rule->use->applied, true);
    PatternResult result = is_listed(&rule->values, part) ? PATTERN_FOUND : PATTERN_ABSENT;
    if (rule->pattern) {
        result = pattern_find(rule->pattern, value, &part);
    }
    if (result == (rule->kind == HOUSE_FORBID ? PATTERN_ABSENT : PATTERN_FOUND)) {
        return;
    }
    const char *ending = rule->message ? arena_format(arena, ": %s", rule->message)
                                       : arena_format(arena, " %s", demand(rule, arena));
    if (result == PATTERN_GAVE_UP) {
        // Whatever the rule's level, a value that could not be checked must not pass a gate.
        ending = " could not be checked: the rule's pattern hit its match limit";
        level = LEVEL_ERROR;
    }
    part = part.size > 0 ? part : value;
    const char *message = arena_format(arena, "%s %s%s", field ? labelled(context, field) : "key",
                                       quoted(context, value), ending);
    Span span = field ? field_span_of(field, part) : context->record->head.span;
    report_custom(context, &rule->rule, level, field, span, message)->subject = part;
}

// Other formats have a field for the key.
static bool concerns_entry_key(const HouseRule *rule, const Record *record) {
    return roles_has(rule->roles, ROLE_KEY) && format_has(record->format, HABIT_TEX) &&
           record->id.size > 0;
}

static void check_presence(const Context *context, const HouseRule *rule, Level level) {
    note(&rule->use->applied, true);
    for (const Record *record = context->record; record; record = record->parent) {
        EACH_FIELD (field, record) {
            if (is_subject_value(rule, field)) {
                return;
            }
        }
    }
    Arena *arena = &context->batch->arena;
    const char *message =
        arena_format(arena, "%s is missing%s%s", subject_name(rule, arena),
                     rule->message ? ": " : "", rule->message ? rule->message : "");
    report_custom(context, &rule->rule, level, NULL, context->record->head.span, message);
}

// An organisation among the authors is no person, and has neither a given name nor an ORCID iD.
static bool is_one_of_each(const HouseRule *rule, const Field *field) {
    Slice each = slice_of(rule->each);
    if (!slice_is(each, "author") && !slice_is(each, "editor")) {
        return has_label(field, each);
    }
    return field_role(field) == ROLE_PERSON && !field_member(field, ROLE_ORGANISATION) &&
           field_has(field, slice_is(each, "author") ? TRAIT_AUTHOR : TRAIT_EDITOR);
}

static bool holds_subject(const HouseRule *rule, const Field *group) {
    for (const Field *field = group + 1; field <= group + group->descendants; field++) {
        // An affiliation's ROR is about another body, but it is what the rule asks for here.
        bool has_role = roles_has(rule->roles, field_role(field)) && field->value.size > 0;
        if (has_role || is_subject_value(rule, field)) {
            return true;
        }
    }
    return false;
}

static void report_lack(const Context *context, const HouseRule *rule, Level level,
                        const Field *group) {
    Arena *arena = &context->batch->arena;
    const Field *name = field_member(group, ROLE_FAMILY);
    name = name ? name : field_member(group, ROLE_PERSON);
    name = name ? name : group;
    const char *who = name->value.size > 0 ? quoted(context, name->value) : "";
    const char *message = arena_format(
        arena, "%s%s%s has no %s%s%s", shown(context, slice_of(rule->each)), who[0] ? " " : "", who,
        subject_name(rule, arena), rule->message ? ": " : "", rule->message ? rule->message : "");
    Span span = who[0] ? name->span : group->whole;
    report_custom(context, &rule->rule, level, name, span, message);
}

static void check_each(const Context *context, const HouseRule *rule, Level level) {
    EACH_FIELD (field, context->record) {
        if (!(field->flags & FIELD_UNSURE) && is_one_of_each(rule, field)) {
            note(&rule->use->applied, true);
            if (!holds_subject(rule, field)) {
                report_lack(context, rule, level, field);
            }
        }
    }
}

static bool has_field_labelled(const Record *record, Slice label) {
    EACH_FIELD (field, record) {
        if (has_label(field, label)) {
            return true;
        }
    }
    return false;
}

static void note_names(const HouseRule *rule, const Record *record) {
    HouseUse *use = rule->use;
    Slice syntax = slice_of(record->format->syntax);
    note(&use->met_format, true);
    note(&use->met_table, slice_is(syntax, "table"));
    note(&use->met_open_format, !slice_is(syntax, "bibtex") && !slice_is(syntax, "tagged") &&
                                    !format_has(record->format, HABIT_MARC));
    for (size_t i = 0; i < rule->types.count; i++) {
        note(&use->met_types[i], slice_is_folded(record->type_name, rule->types.items[i]));
    }
    for (size_t i = 0; i < rule->fields.count; i++) {
        note(&use->met_fields[i],
             !use->met_fields[i] && has_field_labelled(record, slice_of(rule->fields.items[i])));
    }
}

static bool applies_to(const HouseRule *rule, const Record *record) {
    if (rule->formats.count > 0 && !names_include(&rule->formats, slice_of(record->format->name))) {
        return false;
    }
    note_names(rule, record);
    return rule->types.count == 0 || names_include(&rule->types, record->type_name);
}

void check_house_rule(const Context *context, const HouseRule *rule, Level level) {
    const Record *record = context->record;
    for (const Record *child = record->children; child && rule->references; child = child->next) {
        check_house_rule(&(Context){context->batch, child}, rule, level);
    }
    if (!applies_to(rule, record)) {
        return;
    }
    bool has_key = concerns_entry_key(rule, record);
    if (rule->kind != HOUSE_PRESENT) {
        if (has_key) {
            check_value(context, rule, level, NULL);
        }
        EACH_FIELD (field, record) {
            if (!(field->flags & FIELD_UNSURE) && is_subject_value(rule, field)) {
                check_value(context, rule, level, field);
            }
        }
    } else if (rule->each) {
        check_each(context, rule, level);
    } else if (!has_key && !record->damaged && !record->stub && record->role != ROLE_PARENT) {
        check_presence(context, rule, level);
    }
}
