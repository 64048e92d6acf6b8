// Languages that are given neither by a code nor by a name.
#include "check/check.h"
#include "value/fold.h"
#include "value/language.h"

static bool is_item_byte(char c) {
    return c != ',' && c != ';' && c != '/';
}

// One known word is enough, as in "Old Norse" or "Text in English". Names in other scripts pass.
static bool names_language(const Context *context, Slice item) {
    Buffer *folded = &context->batch->scratch;
    folded->size = 0;
    fold_text(item, record_is_tex(context->record), folded);
    for (Slice words = buffer_slice(folded); words.size > 0;) {
        Slice word = slice_split(&words, ' ');
        if (language_is_name(word) || !slice_all(word, is_ascii)) {
            return true;
        }
    }
    return false;
}

static bool check_language(const Context *context, const Field *field) {
    for (Slice rest = bare_value(context->record, field); rest.size > 0;) {
        Slice item = slice_trim(slice_take_while(&rest, is_item_byte));
        Slice first = slice_head(item, slice_find(item, " and "));
        rest = slice_from(rest, 1);
        if (item.size > 0 && !language_is_code(first) && !names_language(context, item)) {
            report_value(context, RULE_LANGUAGE_INVALID, field, item,
                         "%s is neither an ISO 639 code, such as en, nor a language's name",
                         quoted(context, item));
            break;
        }
    }
    return false;
}

const Check CHECK_LANGUAGE = {
    .rules = RULE_LIST(RULE_LANGUAGE_INVALID),
    .roles = ROLES_INIT(ROLE_LANGUAGE),
    .check_field = check_language,
};
