#include "check/run.h"

#include "check/schedule.h"

static bool admits_format(const Check *check, const Format *format) {
    return !check->habits || (check->habits & format->habits);
}

static bool admits_field(const Check *check, const Context *context, const Field *field) {
    return (!check->traits || (check->traits & field->spec->traits)) &&
           admits_format(check, context->record->format);
}

// A field as it is written, while its mended text stands in the record.
typedef struct Original {
    Field *place;
    Field field;
    Piece whole; // maps the mended text to all of the source, so that no edit can be made in it
    struct Original *next;
} Original;

static void put_mended_text(Arena *arena, Field *field, Slice text, Original **originals) {
    Original *original = ARENA_NEW(arena, Original, 1);
    Piece whole = {.source_size = (field->span.end - field->span.start) & INT32_MAX,
                   .indirect = true};
    *original = (Original){field, *field, whole, *originals};
    *originals = original;
    field->value = text;
    field->classes = classify_bytes(text);
    field->pieces = &original->whole;
    field->piece_count = 1;
}

static void check_field(const Context *context, Field *field, const Step *step,
                        Original **originals);

// `step` has found the value spoilt. The rest of its stage still sees the value.
static void finish_stage(const Context *context, Field *field, const Step *step,
                         Original **originals) {
    const Check *spoiler = step->check;
    for (step++; step->check && step->check->stage == spoiler->stage; step++) {
        if ((step->classes & (field->classes | ANY_CLASS)) &&
            admits_field(step->check, context, field)) {
            step->check->check_field(context, field);
        }
    }
    Slice text = spoiler->mended ? spoiler->mended(context, field) : SLICE("");
    if (text.size > 0) {
        put_mended_text(&context->batch->arena, field, text, originals);
        check_field(context, field, step, originals);
    } else {
        field->flags |= FIELD_EXPLAINED;
    }
}

static void check_field(const Context *context, Field *field, const Step *step,
                        Original **originals) {
    uint32_t classes = field->classes | ANY_CLASS;
    for (; step->check; step++) {
        if ((step->classes & classes) && admits_field(step->check, context, field) &&
            step->check->check_field(context, field) && step->may_spoil) {
            finish_stage(context, field, step, originals);
            return;
        }
    }
}

void check_record(const Schedule *schedule, Batch *batch, Record *record) {
    Context context = {batch, record};
    Original *originals = NULL;
    Field *end = record->fields + record->field_count;
    for (Field *field = record->fields; field < end; field++) {
        field->classes = classify_bytes(field->value);
        if (field->flags & (FIELD_UNSURE | FIELD_EXPLAINED)) {
            field->flags |= FIELD_EXPLAINED;
        } else if (field->value.size > 0 && !field_has(field, TRAIT_GUESSED)) {
            check_field(&context, field, schedule->for_field[field_role(field)], &originals);
        }
    }
    for (Record *child = record->children; child; child = child->next) {
        check_record(schedule, batch, child);
    }
    for (const Check *const *each = schedule->for_record[record->role]; *each; each++) {
        const Check *check = *each;
        if ((roles_meet(check->roles, record->roles) || roles_empty(check->roles)) &&
            admits_format(check, record->format)) {
            check->check_record(&context);
        }
    }
    for (; originals; originals = originals->next) {
        *originals->place = originals->field;
        originals->place->flags |= FIELD_EXPLAINED;
        record->work = NULL; // it may have been read from the mended text
    }
}
