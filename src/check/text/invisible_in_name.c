// A known field whose name has a character in it that cannot be seen.
#include "base/utf8.h"
#include "check/check.h"
#include "check/text/characters.h"

// The name without such characters. Sets `*hidden` to the last of them.
static Slice visible_name(const Context *context, Slice name, int32_t *hidden) {
    char *letters = arena_allocate(&context->batch->arena, name.size);
    size_t size = 0;
    while (name.size > 0) {
        int32_t character = utf8_take(&name);
        if (is_zero_width(character) || character == 0xA0 || character == 0xAD) {
            *hidden = character;
        } else {
            letters[size++] = (char)(character >= 0 && character < 0x80 ? character : '?');
        }
    }
    return (Slice){letters, size};
}

static void check_name(const Context *context, const Field *field) {
    int32_t hidden = 0;
    Slice meant = visible_name(context, field->name, &hidden);
    const FieldSpec *spec = spec_member(context->record->format->document, meant, true);
    if (!hidden || !spec) {
        return;
    }
    Span span = field_name_span(field);
    Finding *finding =
        report_span(context, RULE_TEXT_INVISIBLE, field, span,
                    "the name of %s holds U+%04X, which cannot be seen, so the field is ignored",
                    shown(context, meant), (unsigned)hidden);
    fix_source(context, finding,
               record_field_named(context->record, spec->name) ? FIX_UNSAFE : FIX_SAFE,
               "Remove the character", span, meant);
}

static void check_names(const Context *context) {
    EACH_FIELD (field, context->record) {
        Slice rest = field->name;
        if (field_has(field, TRAIT_UNKNOWN) && skip_to_non_ascii(&rest)) {
            check_name(context, field);
        }
    }
}

const Check CHECK_INVISIBLE_IN_NAME = {
    .rules = RULE_LIST(RULE_TEXT_INVISIBLE),
    .habits = BIT(HABIT_TEX),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_names,
};
