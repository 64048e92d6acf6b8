#include "check/text/characters.h"

#include "base/utf8.h"
#include "check/value.h"
#include "value/mojibake.h"

int32_t take_sound_character(const Field *field, Slice *rest, Slice *spelling) {
    while (skip_to_non_ascii(rest)) {
        const char *start = rest->data;
        if (mojibake_take(field->value, rest) == MOJIBAKE_NONE) {
            int32_t character = utf8_take(rest);
            *spelling = slice_between(start, rest->data);
            return character;
        }
    }
    return 0;
}

int32_t combining_accent(int32_t character) {
    static const int32_t ACCENTS[][2] = {
        {0xA8, 0x308},  {0xAF, MACRON}, {0xB4, ACUTE},  {0xB8, CEDILLA},
        {0x2C6, 0x302}, {0x2C7, 0x30C}, {0x2D8, 0x306}, {0x2D9, 0x307},
        {0x2DA, 0x30A}, {0x2DB, 0x328}, {0x2DC, 0x303}, {0x2DD, 0x30B},
    };
    for (size_t i = 0; character <= 0x2DD && i < COUNT(ACCENTS); i++) {
        if (ACCENTS[i][0] == character) {
            return ACCENTS[i][1];
        }
    }
    return 0;
}

bool is_damage(int32_t character) {
    return character == REPLACEMENT_CHARACTER || utf8_is_hidden(character) ||
           combining_accent(character);
}

bool is_zero_width(int32_t character) {
    return character == 0x200B || character == 0x2060 || character == 0xFEFF;
}
