// How an edit is spelt in a typeset bibliography. Only words are changed: where a style would put a
// field, and what it would print around it, is not known.
#include "parse/bbl/source.h"
#include "parse/surroundings.h"
#include "value/word.h"

static bool follows_command(Slice before) {
    return slice_last(slice_head(before, before.size - word_at_end(before).size)) == '\\';
}

static bool adds(char sign, Slice old, Slice text) {
    size_t at = slice_find_byte(text, sign);
    return at != NOT_FOUND && slice_at(text, at - 1) != '\\' &&
           slice_find_byte(old, sign) == NOT_FOUND;
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    Slice old = batch_source(batch, span);
    for (const char *sign = "%#&_"; *sign; sign++) {
        if (adds(*sign, old, text)) {
            return false;
        }
    }
    bool may_hold_comment =
        slice_find_byte(old, '\n') != NOT_FOUND || slice_find_byte(old, '\r') != NOT_FOUND;
    if (field_has(field, TRAIT_GUESSED) || may_hold_comment || bbl_lone_brace(old) ||
        bbl_lone_brace(text) || follows_command(text_before(batch, span.start))) {
        return false;
    }
    buffer_add(out, text);
    return true;
}

const Editing BBL_EDITING = {.escape = escape};
