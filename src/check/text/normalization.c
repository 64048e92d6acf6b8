// Text that is not in Unicode's composed form.
#include "base/utf8.h"
#include "check/faults.h"
#include "check/text/damage.h"

#include <utf8proc.h>

static bool is_not_ascii(char c) {
    return !is_ascii(c);
}

// NFC also swaps some ideographs and signs for their twins, which some readers tell apart.
static bool has_twin(Slice run) {
    while (run.size > 0) {
        int32_t character = utf8_take(&run);
        int32_t parts[4];
        utf8proc_ssize_t count =
            utf8proc_decompose_char(character, parts, COUNT(parts), UTF8PROC_DECOMPOSE, NULL);
        if (count == 1 && parts[0] != character) {
            return true;
        }
    }
    return false;
}

static void find_unnormalized(Faults *faults, Slice run) {
    uint8_t *bytes = NULL;
    utf8proc_ssize_t size = utf8proc_map((const uint8_t *)run.data, (utf8proc_ssize_t)run.size,
                                         &bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    Slice composed = {(const char *)bytes, (size_t)size};
    if (size >= 0 && !slice_equals(composed, run)) {
        bool only_composes = utf8_length(composed) < utf8_length(run) && !has_twin(run);
        faults_add(faults, run, only_composes ? FIX_SAFE : FIX_UNSAFE, composed);
    }
    free(bytes);
}

void check_normalization(const Context *context, const Field *field) {
    // MARC 21 prescribed separate accents for decades, and catalogues rightly keep them.
    if (format_has(context->record->format, HABIT_CATALOGUE) || field_has(field, TRAIT_VERBATIM) ||
        !field_is_among(field, ROLES(PROSE_ROLES))) {
        return;
    }
    Faults faults = {.context = context, .field = field};
    for (Slice rest = field->value; rest.size > 0;) {
        Slice ascii = slice_take_while(&rest, is_ascii);
        const char *start = rest.data - is_letter(slice_last(ascii));
        if (slice_take_while(&rest, is_not_ascii).size > 0) {
            find_unnormalized(&faults, slice_between(start, rest.data));
        }
    }
    if (faults.count > 0) {
        Slice word = faults_word(&faults);
        faults_fix(
            &faults,
            report_value(context, RULE_TEXT_NORMALIZATION, field, word,
                         "%s is not in Unicode's composed form, NFC, so a search may miss it%s",
                         quoted(context, word), faults_others(&faults)),
            "Normalise to NFC");
    }
}
