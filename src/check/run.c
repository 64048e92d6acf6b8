#include "check/run.h"

#include "check/schedule.h"

// The step's classes have been tested.
static ALWAYS_INLINE bool admits_field(const Step *step, const Context *context,
                                       const Field *field) {
    return !(step->never_with & field->classes) &&
           (!step->has_conditions ||
            ((step->traits & (field->spec->traits | ANY_BIT)) &&
             (step->habits & (context->record->format->habits | ANY_BIT))));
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

// Returns the first step that finds the value spoilt, or NULL.
static ALWAYS_INLINE const Step *find_spoiler(const Context *context, const Field *field,
                                              const Step *step) {
    uint64_t classes = field->classes | ANY_BIT;
    for (;; step++) {
        if (!(step->classes & classes)) {
            continue;
        }
        if (!step->check) {
            return NULL;
        }
        if (admits_field(step, context, field) && step->check->check_field(context, field) &&
            step->may_spoil) {
            return step;
        }
    }
}

// `step` has found the value spoilt. The rest of its stage still sees the value, and the later
// stages see its mended text, if there is one.
static void finish_field(const Context *context, Field *field, const Step *step,
                         Original **originals) {
    for (; step; step = find_spoiler(context, field, step)) {
        const Check *spoiler = step->check;
        for (step++; step->check && step->check->stage == spoiler->stage; step++) {
            if ((step->classes & (field->classes | ANY_BIT)) &&
                admits_field(step, context, field)) {
                step->check->check_field(context, field);
            }
        }
        Slice text = spoiler->mended ? spoiler->mended(context, field) : SLICE("");
        if (text.size == 0) {
            field->flags |= FIELD_EXPLAINED;
            return;
        }
        put_mended_text(&context->batch->arena, field, text, originals);
    }
}

// A record whose fields have been checked.
typedef struct {
    Context context;
    Roles roles;
    uint64_t habits;
} Ready;

// All must have one role. Each check takes them all before the next starts, since the code of all
// checks together is more than the processor's first cache holds.
static ALWAYS_INLINE void check_wholes(const Schedule *schedule, const Ready *first, size_t count) {
    for (const Step *step = schedule->for_record[first->context.record->role]; step->check;
         step++) {
        for (const Ready *each = first; each < first + count; each++) {
            if ((step->habits & each->habits) &&
                (!step->has_conditions || roles_meet(step->roles, each->roles))) {
                step->check->check_record(&each->context);
            }
        }
    }
}

static ALWAYS_INLINE Ready check_fields(const Schedule *schedule, Batch *batch, Record *record,
                                        Original **originals) {
    Context context = {batch, record};
    bool has_constraints = record->spec && record->spec->constraints;
    Field *end = record->fields + record->field_count;
    for (Field *field = record->fields; field < end; field++) {
        has_constraints |= field->spec->constraints != NULL;
        field->classes = classify_bytes(field->value);
        if (field->flags & (FIELD_UNSURE | FIELD_EXPLAINED)) {
            field->flags |= FIELD_EXPLAINED;
        } else if (field->value.size > 0 && !field_has(field, TRAIT_GUESSED)) {
            const Step *spoiler =
                find_spoiler(&context, field, schedule->for_field[field_role(field)]);
            if (spoiler) {
                finish_field(&context, field, spoiler, originals);
            }
        }
    }
    // The checks of constraints pass over a record that has none, as most cited references do.
    uint64_t habits = record->format->habits | ANY_BIT;
    return (Ready){context, record->roles,
                   has_constraints ? habits : habits & ~BIT(HABIT_CONSTRAINED)};
}

static void check_children(const Schedule *schedule, Batch *batch, const Record *record) {
    for (Record *child = record->children; child;) {
        Record *children[MOST_AT_ONCE];
        size_t count = 0;
        for (; child && count < MOST_AT_ONCE; child = child->next) {
            children[count++] = child;
        }
        check_several(schedule, batch, children, count);
    }
}

static void check_alone(const Schedule *schedule, const Ready *ready, Record *record,
                        const Original *originals) {
    check_wholes(schedule, ready, 1);
    for (; originals; originals = originals->next) {
        *originals->place = originals->field;
        originals->place->flags |= FIELD_EXPLAINED;
        record->work = NULL; // it may have been read from the mended text
    }
}

void check_several(const Schedule *schedule, Batch *batch, Record *const *records, size_t count) {
    Ready waiting[MOST_AT_ONCE];
    size_t waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        Record *record = records[i];
        Original *originals = NULL;
        Ready *ready = &waiting[waiting_count];
        *ready = check_fields(schedule, batch, record, &originals);
        if (record->children) {
            check_children(schedule, batch, record);
        }
        // No other record may see mended text, nor one with links the marks in a later target.
        if (originals || record->links || record->role != records[count - 1]->role) {
            check_alone(schedule, ready, record, originals);
        } else {
            waiting_count++;
        }
    }
    if (waiting_count > 0) {
        check_wholes(schedule, waiting, waiting_count);
    }
}
