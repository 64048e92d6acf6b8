// Capitals in a title that a bibliography style would put into lower case.
#include "check/flaws.h"
#include "check/text/text.h"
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

void check_capitals(const Context *context, const Field *field) {
    Flaws flaws = {.context = context, .field = field};
    for (Slice rest = field->value; rest.size > 0;) {
        Slice word = take_bare_word(&rest);
        if (word.size > 1 && slice_all(word, is_alphanumeric) &&
            (classify_bytes(slice_from(word, 1)) & HAS_UPPER)) {
            flaws_add(&flaws, word, FIX_SAFE,
                      slice_of(arena_format(&context->batch->arena, "{%.*s}", SLICE_PRINTF(word))));
        }
    }
    if (flaws.count > 0) {
        const char *word = shown(context, flaws.first);
        Finding *finding = report_value(context, RULE_TEX_UNPROTECTED_CAPS, field, flaws.first,
                                        "many styles will put \"%s\" into lower case; write {%s}%s",
                                        word, word, flaws_others(&flaws));
        flaws_fix(&flaws, finding, "Protect the capitals with braces");
    }
}
