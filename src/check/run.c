#include "check/run.h"

#include "check/schedule.h"

static bool admits_format(const Check *check, const Format *format) {
    return !check->habits || (check->habits & format->habits);
}

static bool admits_field(const Check *check, const Context *context, const Field *field) {
    return (!check->traits || (check->traits & field->spec->traits)) &&
           admits_format(check, context->record->format);
}

static void check_field(const Context *context, Field *field, const Step *step);

// The text stands in the field for the time being, as a whole, so no edit can be made in it.
static void check_mended(const Context *context, Field *field, Slice text, const Step *step) {
    Field written = *field;
    Piece whole = {.source_size = (field->span.end - field->span.start) & INT32_MAX,
                   .indirect = true};
    field->value = text;
    field->classes = classify_bytes(text);
    field->pieces = &whole;
    field->piece_count = 1;
    check_field(context, field, step);
    *field = written;
}

// `step` has found the value spoilt. The rest of its stage still sees the value.
static void finish_stage(const Context *context, Field *field, const Step *step) {
    const Check *spoiler = step->check;
    for (step++; step->check && step->check->stage == spoiler->stage; step++) {
        if ((step->classes & (field->classes | ANY_CLASS)) &&
            admits_field(step->check, context, field)) {
            step->check->check_field(context, field);
        }
    }
    Slice text = spoiler->mended && step->check ? spoiler->mended(context, field) : SLICE("");
    if (text.size > 0) {
        check_mended(context, field, text, step);
    }
    field->flags |= FIELD_EXPLAINED;
}

static void check_field(const Context *context, Field *field, const Step *step) {
    uint32_t classes = field->classes | ANY_CLASS;
    for (; step->check; step++) {
        if ((step->classes & classes) && admits_field(step->check, context, field) &&
            step->check->check_field(context, field) && step->may_spoil) {
            finish_stage(context, field, step);
            return;
        }
    }
}

void check_record(const Schedule *schedule, Batch *batch, Record *record) {
    Context context = {batch, record};
    Field *end = record->fields + record->field_count;
    for (Field *field = record->fields; field < end; field++) {
        field->classes = classify_bytes(field->value);
        if (field->flags & (FIELD_UNSURE | FIELD_EXPLAINED)) {
            field->flags |= FIELD_EXPLAINED;
        } else if (field->value.size > 0) {
            check_field(&context, field, schedule->for_field[field_role(field)]);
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
}
