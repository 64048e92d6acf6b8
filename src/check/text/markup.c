// HTML where it will be printed as it stands, and entities that were escaped once too often.
#include "value/markup.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "check/flaws.h"
#include "check/text/text.h"
#include "value/tex.h"

enum { LONGEST_ELEMENT = 1000 };

static void add_entity(Flaws *flaws, Slice entity, int32_t character) {
    bool is_combining = character >= 0x300 && character <= 0x36F;
    // Where an exporter has put a space for the ampersand, that space may or may not belong.
    bool is_cut = entity.data[0] == '#';
    bool closes_tag = character == '<' && slice_at(value_after(flaws->field, entity), 0) == '/';
    if (is_damage(character) || is_combining || is_cut || closes_tag ||
        (character != '&' && field_is_among(flaws->field, IDENTIFIER_ROLES))) {
        flaws_add_beyond_repair(flaws, entity);
        return;
    }
    Buffer text = {0};
    if (field_has(flaws->field, TRAIT_TYPESET)) {
        tex_append_character(&text, character);
    } else {
        utf8_append(&text, character);
    }
    // Angle brackets may belong to a tag that should go altogether, and babel may make " an accent.
    bool is_doubtful = character == '<' || character == '>' ||
                       (character == '"' && field_has(flaws->field, TRAIT_TYPESET));
    flaws_add(flaws, entity, is_doubtful ? FIX_UNSAFE : FIX_SAFE, buffer_slice(&text));
    buffer_free(&text);
}

// Moves an entity out of `rest`, whose ampersand is spelt as `ampersand`.
static bool take_entity(Flaws *flaws, Slice *rest, const char *ampersand) {
    Slice after = *rest;
    int32_t character = slice_skip(&after, ampersand) ? entity_take_layers(&after) : 0;
    if (character) {
        add_entity(flaws, slice_between(rest->data, after.data), character);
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
static bool take_element(Flaws *flaws, Slice *rest, bool has_closing_tag) {
    Slice after = *rest;
    Tag tag;
    if (rest->data[0] != '<' || !tag_take(&after, &tag) || !tag_is_known(tag) ||
        !(has_closing_tag || tag.is_empty || tag.has_attributes)) {
        return false;
    }
    const char *command = tag.closes || tag.has_attributes ? NULL : tag_in_tex(tag);
    Slice content;
    if (command && take_content(&after, tag, &content)) {
        Arena *arena = &flaws->context->batch->arena;
        flaws_add(flaws, slice_between(rest->data, after.data), FIX_UNSAFE,
                  slice_of(arena_format(arena, "\\%s{%.*s}", command, SLICE_PRINTF(content))));
    } else {
        flaws_add_beyond_repair(flaws, slice_between(rest->data, after.data));
    }
    *rest = after;
    return true;
}

// Some exporters escape the brackets of a tag: {\textless}/i{\textgreater}.
static bool take_escaped_tag(Flaws *flaws, Slice *rest) {
    Slice after = *rest;
    if (!slice_skip(&after, "{\\textless}/")) {
        return false;
    }
    Tag tag = {.name = slice_take_while(&after, is_letter)};
    if (!tag_is_known(tag) || !slice_skip(&after, "{\\textgreater}")) {
        return false;
    }
    flaws_add_beyond_repair(flaws, slice_between(rest->data, after.data));
    *rest = after;
    return true;
}

static bool is_plain(char c) {
    return c != '&' && c != '#' && c != '<' && c != '\\' && c != '{';
}

// Moves whatever starts at a byte that is not plain out of `rest`.
static void take_sign(Flaws *flaws, Slice *rest, bool has_closing_tag) {
    if (take_entity(flaws, rest, "{\\&}") || take_escaped_tag(flaws, rest) ||
        take_entity(flaws, rest, "&") || take_entity(flaws, rest, "\\&") ||
        (slice_starts(*rest, "#x") && take_entity(flaws, rest, "")) ||
        take_element(flaws, rest, has_closing_tag)) {
        return;
    }
    if (rest->data[0] != '\\') {
        *rest = slice_from(*rest, 1);
    } else if (tex_takes_verbatim(tex_take_command(rest))) {
        tex_take_argument(rest);
    }
}

static void find_in_tex(Flaws *flaws) {
    const Field *field = flaws->field;
    bool has_closing_tag =
        (field->classes & HAS_LESS_THAN) && slice_find(field->value, "</") != NOT_FOUND;
    Slice rest = field->value;
    for (slice_take_while(&rest, is_plain); rest.size > 0; slice_take_while(&rest, is_plain)) {
        take_sign(flaws, &rest, has_closing_tag);
    }
}

static bool skip_to_ampersand(Slice *rest) {
    *rest = slice_from(*rest, slice_find_byte(*rest, '&'));
    return rest->size > 0;
}

static void find_entities(Flaws *flaws) {
    bool is_catalogue = format_has(flaws->context->record->format, HABIT_CATALOGUE);
    for (Slice rest = flaws->field->value; skip_to_ampersand(&rest);) {
        // MARC 21 itself writes a character that MARC-8 lacks as &#xXXXX;.
        if ((is_catalogue && slice_starts(rest, "&#x")) || !take_entity(flaws, &rest, "&")) {
            rest = slice_from(rest, 1);
        }
    }
}

// Where one layer is right, only the outer ones go: &amp;lt; becomes &lt;.
static void find_double_escapes(Flaws *flaws) {
    for (Slice rest = flaws->field->value; skip_to_ampersand(&rest);) {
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
            flaws_add(flaws, slice_between(start, rest.data), FIX_SAFE,
                      slice_of(arena_format(&flaws->context->batch->arena, "&%.*s",
                                            SLICE_PRINTF(entity))));
        }
    }
}

static bool report_markup(const Flaws *flaws, const char *fault) {
    const Context *context = flaws->context;
    Slice mended = flaws_mended(flaws, flaws->first);
    bool is_known = !slice_equals(mended, flaws->first);
    Finding *finding = report_value(
        context, RULE_TEXT_MARKUP, flaws->field, flaws->first, "%s in %s %s%s%s%s",
        quoted(context, flaws->first), labelled(context, flaws->field), fault,
        is_known ? "; write " : "", is_known ? quoted(context, mended) : "", flaws_others(flaws));
    return flaws_fix(flaws, finding, "Replace the HTML");
}

bool check_markup(const Context *context, const Field *field) {
    bool has_entity =
        (field->classes & (HAS_AMPERSAND | HAS_TEX_SPECIAL)) && (field->classes & HAS_SEMICOLON);
    bool has_tag = (field->classes & HAS_LESS_THAN) ||
                   ((field->classes & HAS_BACKSLASH) && (field->classes & HAS_SLASH));
    if (!(has_entity || has_tag) ||
        field_is_among(field,
                       BIT(ROLE_ABSTRACT) | BIT(ROLE_DOI) | BIT(ROLE_IDENTIFIER) | BIT(ROLE_KEY))) {
        return false;
    }
    Flaws flaws = {.context = context, .field = field};
    const char *fault = "is HTML, which TeX does not read";
    if (field_has(field, TRAIT_TYPESET)) {
        find_in_tex(&flaws);
    } else if (has_entity && field_has(field, TRAIT_MARKUP)) {
        find_double_escapes(&flaws);
        fault = "is escaped twice";
    } else if (has_entity && field_is_among(field, NAME_ROLES | TITLE_ROLES | BIT(ROLE_URL))) {
        find_entities(&flaws);
        fault = "is an entity left in plain text";
    }
    return flaws.count > 0 && report_markup(&flaws, fault);
}
