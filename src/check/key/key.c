// key-missing and key-invalid, for formats whose description says what a key may not hold.
#include "base/utf8.h"
#include "check/text/text.h"

static bool is_visible(char c) {
    return (unsigned char)c > ' ';
}

static void report_character(const Context *context, const char *what) {
    const Record *record = context->record;
    Finding *finding = report_span(context, RULE_KEY_INVALID, NULL, record->head.span,
                                   "the key holds %s; rename it, here and where it is cited", what);
    if (finding) {
        finding->subject = record->id;
    }
}

// The key looks like the one that is cited, and is another.
static void check_invisible_in_key(const Context *context) {
    const Record *record = context->record;
    for (Slice rest = record->id; skip_to_non_ascii(&rest);) {
        int32_t character = utf8_take(&rest);
        if (is_zero_width(character) || character == 0xA0 || character == 0xAD) {
            report_span(
                context, RULE_TEXT_INVISIBLE, NULL, record->head.span,
                "the key holds U+%04X, which cannot be seen, so a citation without it fails",
                (unsigned)character);
            return;
        }
    }
}

void check_key(const Context *context) {
    const Record *record = context->record;
    if (record->role != ROLE_RECORD || record->damaged) {
        return;
    }
    const char *const *forbidden = format_fact(record->format, "not-in-keys");
    if (!forbidden) {
        return;
    }
    Slice rest = record->id;
    slice_take_while(&rest, is_visible);
    if (record->id.size == 0) {
        report_span(context, RULE_KEY_MISSING, NULL, record->head.span,
                    "this @%s has no key, so it cannot be cited; write one before the first field",
                    shown(context, record->type_name));
    } else if (slice_find_byte(record->id, ',') != NOT_FOUND) {
        report_character(context, "a comma");
    } else if (slice_find_byte(record->id, '}') != NOT_FOUND) {
        report_character(context, "a }, which ends the entry");
    } else if (rest.size > 0) {
        report_character(context, is_space(rest.data[0]) ? "a blank" : "a control character");
    } else {
        while (*forbidden && slice_find_byte(record->id, **forbidden) == NOT_FOUND) {
            forbidden++;
        }
        if (*forbidden) {
            report_character(context, arena_format(&context->batch->arena,
                                                   "%s, which biber cannot read", *forbidden));
        } else {
            check_invisible_in_key(context);
        }
    }
}
