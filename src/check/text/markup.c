// HTML where it will be printed as it stands, and entities that were escaped once too often.
#include "value/markup.h"

#include "base/utf8.h"
#include "check/check.h"
#include "check/faults.h"
#include "check/text/characters.h"
#include "value/tex.h"

enum { LONGEST_ELEMENT = 1000 };

// TeX has one quotation mark that opens and another that closes.
static const char *tex_quotation_mark(const Field *field, Slice entity) {
    Slice before = value_before(field, entity);
    while (slice_last(before) == '{') {
        before.size--;
    }
    char last = slice_last(before);
    return before.size == 0 || is_space(last) || strchr("([~/", last) || slice_ends(before, "--")
               ? "``"
               : "''";
}

static void add_entity(Faults *faults, Slice entity, int32_t character) {
    bool is_combining = character >= 0x300 && character <= 0x36F;
    // Where an exporter has put a space for the ampersand, that space may or may not belong.
    bool is_cut = entity.data[0] == '#';
    bool closes_tag = character == '<' && slice_at(value_after(faults->field, entity), 0) == '/';
    if (is_damage(character) || is_combining || is_cut || closes_tag ||
        (character != '&' && field_is_among(faults->field, ROLES(IDENTIFIER_ROLES)))) {
        faults_add_beyond_repair(faults, entity);
        return;
    }
    Buffer text = {0};
    if (field_has(faults->field, TRAIT_TYPESET) && character == '"') {
        buffer_add_string(&text, tex_quotation_mark(faults->field, entity));
    } else if (field_has(faults->field, TRAIT_TYPESET)) {
        tex_append_character(&text, character);
    } else {
        utf8_append(&text, character);
    }
    // Angle brackets may belong to a tag that should go altogether, and " may be a sign for inches.
    bool is_doubtful = character == '<' || character == '>' ||
                       (character == '"' && field_has(faults->field, TRAIT_TYPESET));
    faults_add(faults, entity, is_doubtful ? FIX_UNSAFE : FIX_SAFE, buffer_slice(&text));
    buffer_free(&text);
}

// Moves an entity out of `rest`, whose ampersand is spelt as `ampersand`.
static bool take_entity(Faults *faults, Slice *rest, const char *ampersand) {
    Slice after = *rest;
    int32_t character = slice_skip(&after, ampersand) ? entity_take_layers(&after) : 0;
    if (character) {
        add_entity(faults, slice_between(rest->data, after.data), character);
        *rest = after;
    }
    return character != 0;
}

// Moves plain content and the tag that closes `opening` out of `rest`.
static bool take_content(Slice *rest, Tag opening, Slice *content) {
    const char *end = slice_end(slice_head(*rest, LONGEST_ELEMENT));
    *content = slice_between(rest->data, scan_to(rest->data, end, '<', '&', '$'));
    Slice after = slice_from(*rest, content->size);
    Tag tag;
    if (slice_at(after, 0) != '<' || !tag_take(&after, &tag) || !tag.closes ||
        !slice_equals_folded(tag.name, opening.name)) {
        return false;
    }
    *rest = after;
    return true;
}

// A lone <a> or <b> may well be a formula, so a tag counts only in a value that closes one.
static bool take_element(Faults *faults, Slice *rest, bool has_closing_tag) {
    Slice after = *rest;
    Tag tag;
    if (rest->data[0] != '<' || !tag_take(&after, &tag) || !tag_is_known(tag) ||
        !(has_closing_tag || tag.is_empty || tag.has_attributes)) {
        return false;
    }
    const char *command = tag.closes || tag.has_attributes ? NULL : tag_in_tex(tag);
    Slice content;
    if (command && take_content(&after, tag, &content)) {
        Arena *arena = &faults->context->batch->arena;
        faults_add(faults, slice_between(rest->data, after.data), FIX_UNSAFE,
                   slice_of(arena_format(arena, "\\%s{%.*s}", command, SLICE_PRINTF(content))));
    } else {
        faults_add_beyond_repair(faults, slice_between(rest->data, after.data));
    }
    *rest = after;
    return true;
}

static bool is_brace(char c) {
    return c == '{' || c == '}';
}

// Some exporters escape the brackets of a tag: {\textless}/i{\textgreater}, or {$<$}/{{Sub}}{$>$}.
static bool take_escaped_tag(Faults *faults, Slice *rest) {
    Slice after = *rest;
    if (!slice_skip(&after, "{\\textless}/") && !slice_skip(&after, "{$<$}/")) {
        return false;
    }
    slice_take_while(&after, is_brace);
    Tag tag = {.name = slice_take_while(&after, is_letter)};
    slice_take_while(&after, is_brace);
    if (!tag_is_known(tag) || !(slice_skip(&after, "\\textgreater}") ||
                                slice_skip(&after, "$>$}") || slice_skip(&after, "$><$}"))) {
        return false;
    }
    faults_add_beyond_repair(faults, slice_between(rest->data, after.data));
    *rest = after;
    return true;
}

static bool is_plain(char c) {
    return c != '&' && c != '#' && c != '<' && c != '\\' && c != '{';
}

// Moves whatever starts at a byte that is not plain out of `rest`.
static void take_sign(Faults *faults, Slice *rest, bool has_closing_tag) {
    if (take_entity(faults, rest, "{\\&}") || take_escaped_tag(faults, rest) ||
        take_entity(faults, rest, "&") || take_entity(faults, rest, "\\&") ||
        (slice_starts(*rest, "\\&\\#") && take_entity(faults, rest, "\\&\\")) ||
        (slice_starts(*rest, "#x") && take_entity(faults, rest, "")) ||
        take_element(faults, rest, has_closing_tag)) {
        return;
    }
    if (rest->data[0] != '\\') {
        *rest = slice_from(*rest, 1);
    } else if (tex_takes_verbatim(tex_take_command(rest))) {
        tex_take_argument(rest);
    }
}

static void find_in_tex(Faults *faults) {
    const Field *field = faults->field;
    bool has_closing_tag =
        (field->classes & HAS_LESS_THAN) && slice_find(field->value, "</") != NOT_FOUND;
    Slice rest = field->value;
    for (slice_take_while(&rest, is_plain); rest.size > 0; slice_take_while(&rest, is_plain)) {
        take_sign(faults, &rest, has_closing_tag);
    }
}

static bool skip_to_ampersand(Slice *rest) {
    *rest = slice_from(*rest, slice_find_byte(*rest, '&'));
    return rest->size > 0;
}

static void find_entities(Faults *faults) {
    bool is_catalogue = format_has(faults->context->record->format, HABIT_CATALOGUE);
    for (Slice rest = faults->field->value; skip_to_ampersand(&rest);) {
        // MARC 21 itself writes a character that MARC-8 lacks as &#xXXXX;.
        if ((is_catalogue && slice_starts(rest, "&#x")) || !take_entity(faults, &rest, "&")) {
            rest = slice_from(rest, 1);
        }
    }
}

// Where one layer is right, only the outer ones go: &amp;lt; becomes &lt;.
static void find_double_escapes(Faults *faults) {
    for (Slice rest = faults->field->value; skip_to_ampersand(&rest);) {
        const char *start = rest.data;
        rest = slice_from(rest, 1);
        const char *innermost = rest.data;
        int32_t character = entity_take(&rest);
        for (const char *layer = rest.data; character == '&' && (character = entity_take(&rest));
             layer = rest.data) {
            innermost = layer;
        }
        if (innermost > start + 1) {
            Slice entity = slice_between(innermost, rest.data);
            faults_add(faults, slice_between(start, rest.data), FIX_SAFE,
                       slice_of(arena_format(&faults->context->batch->arena, "&%.*s",
                                             SLICE_PRINTF(entity))));
        }
    }
}

static void report_markup(const Faults *faults, const char *fault) {
    const Context *context = faults->context;
    Slice mended = faults_mended(faults, faults->first);
    bool is_known = !slice_equals(mended, faults->first);
    Finding *finding = report_value(
        context, RULE_TEXT_MARKUP, faults->field, faults->first, "%s in %s %s%s%s%s",
        quoted(context, faults->first), labelled(context, faults->field), fault,
        is_known ? "; write " : "", is_known ? quoted(context, mended) : "", faults_others(faults));
    faults_fix(faults, finding, "Replace the HTML");
}

static bool check_markup(const Context *context, const Field *field) {
    bool has_entity =
        (field->classes & (HAS_AMPERSAND | HAS_TEX_SPECIAL)) && (field->classes & HAS_SEMICOLON);
    bool has_tag = (field->classes & HAS_LESS_THAN) ||
                   ((field->classes & HAS_BACKSLASH) && (field->classes & HAS_SLASH));
    if (!has_entity && !has_tag) {
        return false;
    }
    Faults faults = {.context = context, .field = field};
    const char *fault = "is HTML, which TeX does not read";
    if (field_has(field, TRAIT_TYPESET)) {
        find_in_tex(&faults);
    } else if (has_entity && field_has(field, TRAIT_MARKUP) &&
               !(format_has(context->record->format, HABIT_PLAIN_TEXT) &&
                 field_is_among(field, ROLES(NAME_ROLES, HEADING_ROLES)))) {
        find_double_escapes(&faults);
        fault = "is escaped twice";
    } else if (has_entity && field_is_among(field, ROLES(NAME_ROLES, HEADING_ROLES, ROLE_URL))) {
        find_entities(&faults);
        fault = "is an entity left in plain text";
    }
    if (faults.count == 0) {
        return false;
    }
    report_markup(&faults, fault);
    return !field_is_among(field, ROLES(PROSE_ROLES));
}

const Check CHECK_MARKUP = {
    .rules = RULE_LIST(RULE_TEXT_MARKUP),
    .roles = ROLES_BUT_INIT(ROLE_ABSTRACT, ROLE_DOI, ROLE_IDENTIFIER, ROLE_KEY),
    .classes = HAS_SEMICOLON | HAS_LESS_THAN | HAS_BACKSLASH,
    .stage = STAGE_CHARACTERS,
    .check_field = check_markup,
};
