// Feeds the value parsers through the checks. The first byte chooses which kinds of field the rest
// is tried in. The value is the fuzzer's own allocation, so a read past its end is caught.
#include "check/run.h"
#include "support.h"

enum { SHARES = 16 };

typedef struct {
    const Format *format;
    const FieldSpec *spec;
} Slot;

static LIST(Slot) slots;

static void add_slot(const Format *format, const FieldSpec *spec) {
    for (size_t i = 0; i < slots.count; i++) {
        const Slot *slot = &slots.items[i];
        if (slot->spec->role == spec->role && slot->spec->traits == spec->traits &&
            format_has(slot->format, HABIT_TEX) == format_has(format, HABIT_TEX)) {
            return;
        }
    }
    if (spec->role > ROLE_COMPONENT) {
        LIST_PUSH(&slots, (Slot){format, spec});
    }
}

static void add_slots(const Format *format, const FieldSpec *spec) {
    add_slot(format, spec);
    for (size_t i = 0; spec->members && i <= spec->member_mask; i++) {
        if (spec->members[i]) {
            add_slots(format, spec->members[i]);
        }
    }
    for (const FieldCase *choice = spec->cases; choice && choice->value; choice++) {
        add_slot(format, choice->spec);
    }
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    (void)field;
    require(span.start <= span.end && span.end <= batch->text.size, "an edit lies in its value");
    buffer_add(out, text);
    return true;
}

static bool removal(const Batch *batch, const Field *field, Span *span) {
    (void)batch;
    *span = field->whole;
    return true;
}

static void check_value(const Slot *slot, Slice value, const Profile *profile) {
    static const Editing EDITING = {.escape = escape, .removal = removal};
    static Batch batch;
    batch.settings = &profile->settings;
    batch.format = slot->format;
    batch.editing = &EDITING;
    batch.text = value;
    Span span = {0, value.size};
    Field field = {
        .name = slot->spec->name, .value = value, .span = span, .whole = span, .spec = slot->spec};
    Record record = {.format = slot->format,
                     .role = ROLE_RECORD,
                     .span = span,
                     .fields = &field,
                     .field_count = 1,
                     .roles = ROLES(slot->spec->role)};
    check_several(profile->schedule, &batch, &(Record *){&record}, 1);
    duplicates_prepare(&batch, &record, false);
    for (size_t i = 0; i < batch.findings.count; i++) {
        Span found = batch.findings.items[i]->place.span;
        require(found.start <= found.end && span_contains(span, found), "a span lies in its value");
    }
    batch_reset(&batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Profile *profile;
    for (const Format *const *format = FORMATS; !profile && *format; format++) {
        add_slots(*format, (*format)->document);
        for (const Format *const *dialect = (*format)->dialects; *dialect; dialect++) {
            add_slots(*dialect, (*dialect)->document);
        }
    }
    profile = profile ? profile : project_profile(pedantic_project(), "/input");
    for (size_t i = size ? data[0] % SHARES : slots.count; i < slots.count; i += SHARES) {
        check_value(&slots.items[i], (Slice){(const char *)data + 1, size - 1}, profile);
    }
    return 0;
}
