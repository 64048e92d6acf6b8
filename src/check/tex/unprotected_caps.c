// Capitals in a title that a bibliography style would put into lower case.
#include "check/check.h"
#include "check/faults.h"
#include "value/markup.h"
#include "value/tex.h"

static bool is_word_part(char c) {
    return is_alphanumeric(c) || !is_ascii(c);
}

// Moves one word, group, formula, command or other character out of `rest`. Returns it if it is a
// word.
static Slice take_bare_word(Slice *rest) {
    Slice word = slice_take_while(rest, is_word_part);
    if (word.size > 0) {
        return word;
    }
    if (rest->data[0] == '{') {
        tex_take_group(rest);
    } else if (rest->data[0] == '\\') {
        if (tex_accent(tex_take_command(rest))) {
            slice_take_while(rest, is_space);
            slice_take_while(rest, is_word_part);
        }
    } else if (slice_skip(rest, "$")) {
        slice_split(rest, '$');
    } else {
        Slice sign = slice_head(*rest, 1);
        *rest = slice_from(*rest, 1);
        if (sign.data[0] == '&') {
            entity_take_layers(rest);
        }
    }
    return word;
}

// Braces change what a command, a script or a formula takes, and are printed in verbatim text.
static bool may_be_code(const Field *field) {
    for (Slice rest = field->value; (rest = slice_from(rest, slice_find_byte(rest, '\\'))).size;) {
        Slice name = tex_take_command(&rest);
        bool is_bare = name.size > 1 && slice_at(rest, 0) != '{' && slice_at(rest, 0) != '}';
        if (is_bare || slice_is(name, "(") || slice_is(name, "[")) {
            return true;
        }
    }
    return slice_find(field->value, "$$") != NOT_FOUND;
}

static bool check_capitals(const Context *context, const Field *field) {
    if (field_has(field, TRAIT_VARIANT)) {
        return false;
    }
    Faults faults = {.context = context, .field = field};
    for (Slice rest = field->value; rest.size > 0;) {
        Slice word = take_bare_word(&rest);
        if (word.size > 1 && slice_all(word, is_alphanumeric) &&
            (classify_bytes(slice_from(word, 1)) & HAS_UPPER)) {
            faults_add(
                &faults, word, FIX_SAFE,
                slice_of(arena_format(&context->batch->arena, "{%.*s}", SLICE_PRINTF(word))));
        }
    }
    if (faults.count > 0) {
        faults.safety = may_be_code(field) ? FIX_UNSAFE : FIX_SAFE;
        const char *word = shown(context, faults.first);
        Finding *finding = report_value(context, RULE_TEX_UNPROTECTED_CAPS, field, faults.first,
                                        "many styles will put \"%s\" into lower case; write {%s}%s",
                                        word, word, faults_others(&faults));
        faults_fix(&faults, finding, "Protect the capitals with braces");
    }
    return false;
}

const Check CHECK_UNPROTECTED_CAPS = {
    .rules = RULE_LIST(RULE_TEX_UNPROTECTED_CAPS),
    .roles = ROLES_INIT(ROLE_TITLE),
    .traits = BIT(TRAIT_TYPESET),
    // In a title that is all capitals, the acronyms cannot be told from the rest.
    .classes = HAS_LOWER,
    .check_field = check_capitals,
};
