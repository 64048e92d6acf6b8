// UTF-8 that was read in another encoding, and saved so.
#include "value/mojibake.h"
#include "base/utf8.h"
#include "check/faults.h"
#include "check/text/characters.h"
#include "check/text/damage.h"

static bool is_damaged(Slice text) {
    while (text.size > 0) {
        if (is_damage(utf8_take(&text))) {
            return true;
        }
    }
    return false;
}

// Oracle writes ¿ for a character that it cannot convert. A Spanish one never follows a letter.
static bool marks_loss(const Field *field, Slice run, Slice meant) {
    return slice_is(meant, "¿") && is_letter(slice_last(value_before(field, run)));
}

// One Cyrillic letter in a Latin word is rather what is left of some other damage.
static bool mixes_scripts(const Field *field, Slice run, Slice meant) {
    int32_t character = utf8_length(meant) == 1 ? utf8_last(meant) : 0;
    return character >= 0x400 && character < 0x1E00 &&
           (is_letter(slice_last(value_before(field, run))) ||
            is_letter(slice_at(value_after(field, run), 0)));
}

static void add_mojibake(Faults *faults, Slice run, Mojibake verdict) {
    Buffer meant = {0};
    bool is_whole = mojibake_undo(run, &meant);
    Slice text = buffer_slice(&meant);
    if (is_whole && utf8_length(text) == 1 && is_zero_width(utf8_last(text))) {
        faults_add(faults, run, FIX_SAFE, SLICE(""));
    } else if (!is_whole || is_damaged(text) || marks_loss(faults->field, run, text) ||
               mixes_scripts(faults->field, run, text) ||
               field_is_among(faults->field, ROLES(IDENTIFIER_ROLES))) {
        faults_add_beyond_repair(faults, run);
    } else {
        faults_add(faults, run, verdict == MOJIBAKE_CERTAIN ? FIX_SAFE : FIX_UNSAFE, text);
    }
    buffer_free(&meant);
}

bool check_mojibake(const Context *context, const Field *field) {
    Faults faults = {.context = context, .field = field};
    bool is_certain = false;
    for (Slice rest = field->value; skip_to_non_ascii(&rest);) {
        const char *start = rest.data;
        Mojibake verdict = mojibake_take(field->value, &rest);
        if (verdict == MOJIBAKE_NONE) {
            utf8_take(&rest);
        } else {
            add_mojibake(&faults, slice_between(start, rest.data), verdict);
            is_certain |= verdict == MOJIBAKE_CERTAIN;
        }
    }
    if (!is_certain) {
        return false;
    }
    Slice word = faults_word(&faults);
    Slice meant = faults_mended(&faults, word);
    bool is_known = !slice_equals(meant, word);
    Finding *finding = report_value(
        context, RULE_TEXT_MOJIBAKE, field, word, "%s is UTF-8 that was read as %s%s%s%s",
        quoted(context, word), mojibake_is_mac_roman(faults.first) ? "Mac OS Roman" : "Latin-1",
        is_known ? "; it should be " : "", is_known ? quoted(context, meant) : "",
        faults_others(&faults));
    faults_fix(&faults, finding, "Restore the text that was meant");
    return true;
}
