// The fix functions of model/diagnose.h.
#include "model/diagnose.h"

static Edit *add_edit(Arena *arena, Finding *finding, FixSafety safety, const char *title,
                      Span span, Slice replacement) {
    if (!finding->fix) {
        finding->fix = ARENA_NEW(arena, Fix, 1);
        finding->fix->title = title;
    }
    if (safety == FIX_UNSAFE) {
        finding->fix->safety = FIX_UNSAFE;
    }
    // An insertion goes before a replacement that starts at the same place.
    Edit **link = &finding->fix->edits;
    while (*link && (*link)->place.span.start <= span.start &&
           (*link)->place.span.end <= span.end) {
        link = &(*link)->next;
    }
    Edit *edit = ARENA_NEW(arena, Edit, 1);
    *edit = (Edit){.place.span = span, .text = arena_copy(arena, replacement), .next = *link};
    *link = edit;
    return edit;
}

void fix_source(const Context *context, Finding *finding, FixSafety safety, const char *title,
                Span span, Slice replacement) {
    if (is_reported(finding) && context->batch->editing) {
        add_edit(&context->batch->arena, finding, safety, title, span, replacement);
    }
}

bool fix_value(const Context *context, Finding *finding, FixSafety safety, const char *title,
               const Field *field, Slice part, Slice replacement) {
    Batch *batch = context->batch;
    if (!is_reported(finding) || !batch->editing || !field_can_edit(field, part)) {
        return false;
    }
    Span span = field_span_of(field, part);
    Buffer escaped = {0};
    bool possible = batch->editing->escape(batch, field, span, replacement, &escaped);
    if (possible) {
        Edit *edit = add_edit(&batch->arena, finding, safety, title, span, buffer_slice(&escaped));
        edit->part = part;
        edit->plain = arena_copy(&batch->arena, replacement);
    }
    buffer_free(&escaped);
    return possible;
}

static bool find_removal(const Batch *batch, const Field *field, Span *span) {
    return batch->editing && batch->editing->removal &&
           !(field->flags & (FIELD_DERIVED | FIELD_UNSURE)) &&
           batch->editing->removal(batch, field, span);
}

bool fix_by_removal(const Context *context, Finding *finding, FixSafety safety, const char *title,
                    const Field *field) {
    Span span;
    if (!is_reported(finding) || !find_removal(context->batch, field, &span)) {
        return false;
    }
    fix_source(context, finding, safety, title, span, SLICE(""));
    return true;
}

// The record's own field for this role, even an empty one.
static const Field *field_for(const Record *record, Role role) {
    static const Traits OF_OTHERS = BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED) | BIT(TRAIT_HOST);
    EACH_FIELD (field, record) {
        if (field_role(field) == role && !(field->spec->traits & OF_OTHERS)) {
            return field;
        }
    }
    return NULL;
}

// Tries the paths that the description gives for the role, each written "role:path[qualifier]".
static bool insert(const Context *context, Finding *finding, FixSafety safety, const char *title,
                   Role role, NewField field) {
    const Batch *batch = context->batch;
    const char *const *words = format_fact(context->record->format, "new-fields");
    Buffer text = {0};
    uint64_t at = 0;
    bool placed = false;
    for (; batch->editing->insertion && words && *words && !placed; words++) {
        Slice word = slice_of(*words);
        if (slice_is(slice_split(&word, ':'), role_name(role))) {
            field.path = slice_split(&word, '[');
            field.qualifier = slice_split(&word, ']');
            text.size = 0;
            placed = batch->editing->insertion(batch, context->record, &field, &at, &text);
        }
    }
    if (placed) {
        fix_source(context, finding, safety, title, (Span){at, at}, buffer_slice(&text));
    }
    buffer_free(&text);
    return placed;
}

static bool add(const Context *context, Finding *finding, FixSafety safety, const char *title,
                Role role, NewField field) {
    if (!is_reported(finding) || !context->batch->editing || context->record->damaged) {
        return false;
    }
    const Field *present = field_for(context->record, role);
    if (!present) {
        return insert(context, finding, safety, title, role, field);
    }
    return present->value.size == 0 && !(present->flags & FIELD_GROUP) &&
           fix_value(context, finding, safety, title, present, present->value, field.value);
}

bool fix_by_adding(const Context *context, Finding *finding, FixSafety safety, const char *title,
                   Role role, Slice value) {
    return add(context, finding, safety, title, role, (NewField){.value = value});
}

bool fix_by_moving(const Context *context, Finding *finding, FixSafety safety, const char *title,
                   const Field *field, Role role, Slice value) {
    Span span;
    if (!find_removal(context->batch, field, &span) ||
        !add(context, finding, safety, title, role, (NewField){.value = value, .leaving = field})) {
        return false;
    }
    fix_source(context, finding, safety, title, span, SLICE(""));
    return true;
}

bool fix_by_removing_record(const Context *context, Finding *finding, FixSafety safety,
                            const char *title) {
    const Batch *batch = context->batch;
    Span span;
    if (!is_reported(finding) || !batch->editing || context->record->damaged ||
        !batch->editing->record_removal ||
        !batch->editing->record_removal(batch, context->record, &span)) {
        return false;
    }
    fix_source(context, finding, safety, title, span, SLICE(""));
    finding->fix->removes_record = true;
    return true;
}
