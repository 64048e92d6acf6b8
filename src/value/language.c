#include "value/language.h"

#include "value/word.h"

bool language_is_code(Slice text) {
    Slice code = slice_take_while(&text, is_letter);
    if (code.size < 2 || code.size > 3 || (text.size > 0 && !strchr("-_", text.data[0]))) {
        return false;
    }
    char third = (char)(code.size == 3 ? to_lower(code.data[2]) : '.');
    for (Slice rest = slice_of(LANGUAGE_CODES); rest.size > 0;) {
        Slice word = slice_split(&rest, ' ');
        if (slice_equals_folded(slice_head(word, 2), slice_head(code, 2))) {
            return slice_find_byte(slice_from(word, 2), third) != NOT_FOUND;
        }
    }
    return false;
}

bool language_is_name(Slice word) {
    // What babel and polyglossia call their variants, and common names that ISO 639 spells
    // otherwise.
    static const char OTHER_NAMES[] =
        "american australian austrian bahasa brazil brazilian british canadian cantonese farsi "
        "mandarin mexican naustrian newzealand ngerman norsk nswissgerman nynorsk portuges "
        "serbianc "
        "slovene swissgerman ukenglish usenglish";
    // biblatex's keys for the names that it translates: langenglish.
    Slice key = word;
    return word_is_listed(word, LANGUAGE_NAMES) || word_is_listed(word, OTHER_NAMES) ||
           (slice_skip(&key, "lang") &&
            (word_is_listed(key, LANGUAGE_NAMES) || word_is_listed(key, OTHER_NAMES)));
}
