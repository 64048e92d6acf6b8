#include "parse/bibtex/macros.h"

#include "base/nearest.h"

// A file that is checked without its abbreviations has thousands of undefined macros, and a search
// for the nearest name to each would take quadratic time.
enum { MOST_SEARCHES = 100 };

typedef struct Use {
    Slice source;
    Slice field;
    const Record *record;
    struct Use *earlier;
} Use;

static const char *const MONTHS[][2] = {
    {"jan", "January"},   {"feb", "February"}, {"mar", "March"},    {"apr", "April"},
    {"may", "May"},       {"jun", "June"},     {"jul", "July"},     {"aug", "August"},
    {"sep", "September"}, {"oct", "October"},  {"nov", "November"}, {"dec", "December"},
};

Macro *macros_find(Macros *macros, Slice name) {
    TableSlot *slot = table_slot(&macros->by_name, name);
    if (!slot->value) {
        Macro *macro = ARENA_NEW(&macros->arena, Macro, 1);
        *macro = (Macro){.name = name, .text = SLICE(""), .unsure = true};
        slot->value = macro;
    }
    return slot->value;
}

bool macro_check_in(Macro *macro, Role role) {
    bool was_checked = roles_has(macro->checked_roles, role);
    roles_add(&macro->checked_roles, role);
    return was_checked;
}

static void set_text(Macros *macros, Macro *macro, Slice text, bool unsure) {
    if (!macro->defined) {
        LIST_PUSH(&macros->defined, macro);
    }
    macros->definitions++;
    macro->defined = true;
    macro->text = text;
    macro->unsure = unsure;
    macro->checked_roles = (Roles){0};
}

// `text` is NULL where it depends on the style.
static void predefine(Macros *macros, const char *name, const char *text) {
    Macro *macro = macros_find(macros, slice_of(name));
    if (!macro->defined) {
        set_text(macros, macro, slice_of(text ? text : ""), text == NULL);
    }
}

void macros_begin_file(Parser *parser) {
    Macros *macros = parser->macros;
    macros->by_name.folded = true;
    for (size_t i = 0; i < COUNT(MONTHS); i++) {
        predefine(macros, MONTHS[i][0], MONTHS[i][1]);
    }
    const char *const *name = format_fact(parser->batch->format, "style-macros");
    for (; name && *name; name++) {
        predefine(macros, *name, NULL);
    }
    const Strings *own = &parser->batch->settings->macros;
    for (size_t i = 0; i < own->count; i++) {
        predefine(macros, own->items[i], NULL);
    }
}

static void report_redefined(Parser *parser, const Macro *macro, Slice name, Slice text) {
    const Context *context = &parser->context;
    Finding *finding = NULL;
    if (slice_equals(macro->text, text)) {
        finding = bib_report(parser, RULE_MACRO_REDEFINED, name,
                             "macro %s is defined again with the same text", quoted(context, name));
    } else {
        finding = bib_report(parser, RULE_MACRO_REDEFINED, name,
                             "macro %s was %s, and from here on is %s", quoted(context, name),
                             quoted(context, macro->text), quoted(context, text));
    }
    if (macro->defined_in == parser->batch) {
        relate(context, finding, macro->defined_at, "the earlier definition");
    }
}

void macros_define(Parser *parser, Slice name, Slice text, bool unsure) {
    Macro *macro = macros_find(parser->macros, name);
    if (macro->defined_in && rule_is_on(&parser->context, RULE_MACRO_REDEFINED)) {
        report_redefined(parser, macro, name, text);
    }
    set_text(parser->macros, macro, text, unsure);
    macro->name = name;
    macro->defined_in = parser->batch;
    macro->defined_at = batch_span(parser->batch, name);
}

void macros_note_undefined(Parser *parser) {
    for (size_t i = 0; i < parser->parts.count; i++) {
        const Part *part = &parser->parts.items[i];
        Macro *macro = part->macro;
        if (!macro || macro->defined) {
            continue;
        }
        if (!macro->uses) {
            LIST_PUSH(&parser->macros->undefined, macro);
        }
        Use *use = ARENA_NEW(&parser->macros->arena, Use, 1);
        *use = (Use){part->source, parser->name, parser->context.record, macro->uses};
        macro->uses = use;
    }
}

// "sept", "June" and "Dec." each begin the name of one month.
static Slice month_meant(Slice name) {
    name.size -= slice_last(name) == '.';
    for (size_t i = 0; i < COUNT(MONTHS) && name.size >= 3; i++) {
        if (slice_equals_folded(name, slice_head(slice_of(MONTHS[i][1]), name.size))) {
            return slice_of(MONTHS[i][0]);
        }
    }
    return (Slice){0};
}

static bool is_not_digit(char c) {
    return !is_digit(c);
}

static Slice first_number(Slice name) {
    slice_take_while(&name, is_not_digit);
    return slice_take_while(&name, is_digit);
}

// Short names are all near each other, and so are those of one meeting in different years.
static Slice nearest_macro(const Macros *macros, Slice name) {
    Nearest nearest = {.typed = name, .distance = name.size >= 10 ? 2 : 1};
    Slice number = first_number(name);
    for (size_t i = 0; i < macros->defined.count && name.size >= 4; i++) {
        Slice candidate = macros->defined.items[i]->name;
        if (slice_equals(first_number(candidate), number)) {
            nearest_offer(&nearest, candidate);
        }
    }
    return nearest.best;
}

static const char *advise(const Parser *parser, const Macro *macro, Slice meant) {
    if (macro->defined) {
        return "move its @string above this";
    }
    if (meant.data) {
        return arena_format(&parser->batch->arena, "did you mean %s?",
                            quoted(&parser->context, meant));
    }
    return "define it with @string, or put the text in braces";
}

// Whether every use is in a field that no standard style prints, such as "acknowledgement".
static bool is_never_printed(const FieldSpec *fields, const Macro *macro) {
    for (const Use *use = macro->uses; use; use = use->earlier) {
        const FieldSpec *spec = spec_member(fields, use->field, true);
        if (!use->record || (spec && (spec->role != ROLE_OTHER || spec_has(spec, TRAIT_TYPESET)))) {
            return false;
        }
    }
    return true;
}

static void report_undefined(Parser *parser, const Macro *macro, bool search) {
    const Use *first = macro->uses;
    size_t count = 1;
    for (; first->earlier; first = first->earlier) {
        count++;
    }
    Slice month = month_meant(first->source);
    Slice meant = month.data || !search ? month : nearest_macro(parser->macros, first->source);
    const Context *context = &parser->context;
    parser->context.record = first->record;
    parser->name = first->field;
    Finding *finding = bib_report(
        parser, RULE_MACRO_UNDEFINED, first->source, "macro %s is not defined%s, so %s lost; %s",
        quoted(context, first->source), macro->defined ? " yet" : "",
        count == 1 ? "its text is" : arena_format(&parser->batch->arena, "%zu uses are", count),
        advise(parser, macro, meant));
    if (is_never_printed(parser->fields, macro)) {
        finding = demote_to_note(context, finding);
    }
    if (macro->defined) {
        relate(context, finding, macro->defined_at, "it is defined here");
        return;
    }
    // A standard style's macro is another journal as often as it is the one that was meant.
    bool can_edit = month.data || (meant.data && macros_find(parser->macros, meant)->defined_in);
    for (const Use *use = macro->uses; use && can_edit; use = use->earlier) {
        bool is_sure = month.data && slice_is_folded(use->field, "month");
        fix_source(context, finding, is_sure ? FIX_SAFE : FIX_UNSAFE, "Correct the macro's name",
                   batch_span(parser->batch, use->source), meant);
    }
}

void macros_end_file(Parser *parser) {
    Macros *macros = parser->macros;
    for (size_t i = 0; i < macros->undefined.count; i++) {
        if (rule_is_on(&parser->context, RULE_MACRO_UNDEFINED)) {
            report_undefined(parser, macros->undefined.items[i], i < MOST_SEARCHES);
        }
        macros->undefined.items[i]->uses = NULL;
    }
    macros->undefined.count = 0;
}

void macros_free(Macros *macros) {
    table_free(&macros->by_name);
    LIST_FREE(&macros->defined);
    LIST_FREE(&macros->undefined);
    arena_free(&macros->arena);
}
