#include "parse/marc/assembler.h"

#include "input/encoding.h"
#include "model/diagnose.h"
#include "model/limits.h"

enum { FIXED_FIELD_SIZE = 40, DATES_START = 6, DATES_END = 15 };

// Invenio's OAI-PMH server gives this to every record, which has no leader of its own.
#define INVENIO_STAND_IN_LEADER "00000coc  2200000uu 4500"

Record *marc_open_record(MarcAssembler *assembler, Batch *batch, uint64_t start) {
    assembler->batch = batch;
    assembler->builder.arena = &batch->arena;
    assembler->invenio_syntax = false;
    assembler->number = (Slice){0};
    assembler->faults.count = 0;
    assembler->record = builder_open_record(&assembler->builder, batch->format, ROLE_RECORD, start);
    return assembler->record;
}

void marc_add_indicators(MarcAssembler *assembler, Slice indicators) {
    for (size_t i = 0; i < indicators.size; i++) {
        Slice value = {indicators.data + i, 1};
        marc_add_indicator(assembler, (int)i + 1, value, batch_span(assembler->batch, value));
    }
}

void marc_report_fault(MarcAssembler *assembler, RuleId rule, Span span, const char *message) {
    LIST_PUSH(&assembler->faults, (MarcFault){rule, span, message});
}

static Slice restore_blanks(MarcAssembler *assembler, Slice value, const char *marks) {
    char *restored = arena_allocate(assembler->builder.arena, value.size);
    for (size_t i = 0; i < value.size; i++) {
        restored[i] = (char)(value.data[i] && strchr(marks, value.data[i]) ? ' ' : value.data[i]);
    }
    return (Slice){restored, value.size};
}

void marc_restore_control_field(MarcAssembler *assembler, Field *field, const char *marks) {
    bool is_leader = slice_is(field->name, MARC_LEADER_TAG);
    size_t size = is_leader ? MARC_LEADER_SIZE : FIXED_FIELD_SIZE;
    Slice excess = slice_from(field->value, size);
    if (!field->pieces && slice_trim(excess).size == 0) {
        field->value.size -= excess.size;
        field->span.end -= excess.size;
    }
    field->value = restore_blanks(assembler, field->value, marks);
}

void marc_report_line(MarcAssembler *assembler, Slice line, const char *message) {
    enum { LABEL_BYTES = 20 };
    if (slice_find(slice_head(line, LABEL_BYTES), "\u00A0") != NOT_FOUND) {
        message = "a no-break space hides this line's tag from programs; use plain spaces";
    }
    marc_report_fault(assembler, RULE_SYNTAX_ERROR, batch_span(assembler->batch, line), message);
    assembler->record->damaged = true;
}

// A local tag may mean several things, which its indicators tell apart: 999C5 is a cited work.
static const FieldSpec *tag_spec(const FieldSpec *tags, const Field *field) {
    const FieldSpec *spec = spec_member(tags, field->name, false);
    if (spec == tags->any_member && field->name.size == MARC_TAG_SIZE && field->descendants >= 2 &&
        (field[2].flags & FIELD_DERIVED)) {
        const char *tag = field->name.data;
        char name[] = {tag[0], tag[1], tag[2], field[1].value.data[0], field[2].value.data[0]};
        return spec_member(tags, (Slice){name, sizeof name}, false);
    }
    return spec;
}

// Aleph goes on with a long field in another of the same tag, which it marks with "$9^" or "$9^^".
static bool marks_continuation(const Field *subfield) {
    return slice_is(subfield->name, "9") &&
           (slice_is(subfield->value, "^") || slice_is(subfield->value, "^^"));
}

// Where the meaning of a subfield depends on others, the first indicator may settle it, as in 024.
static const FieldSpec *by_first_indicator(const Field *field, const Field *subfield) {
    const Field *indicator = field + 1;
    const FieldSpec *value = slice_is(indicator->name, "ind1")
                                 ? spec_member(indicator->spec, indicator->value, false)
                                 : NULL;
    const FieldSpec *spec = value ? spec_member(value, subfield->name, false) : NULL;
    return spec ? spec : subfield->spec;
}

static void describe_field(const FieldSpec *tags, Field *field) {
    field->spec = tag_spec(tags, field);
    for (Field *member = field + 1; member <= field + field->descendants; member++) {
        member->spec = spec_member(field->spec, member->name, false);
        if (!member->spec) {
            member->spec = tags->any_member;
            field->flags |= marks_continuation(member) ? FIELD_REPEAT_OK : 0;
        } else if (member->spec->cases) {
            member->spec = by_first_indicator(field, member);
        }
    }
}

// Adds the dates of 008 as a field of their own.
static void derive_dates(MarcAssembler *assembler, const FieldSpec *tags, size_t index) {
    Field fixed = assembler->builder.fields.items[index];
    if (fixed.value.size != FIXED_FIELD_SIZE || (fixed.flags & FIELD_UNSURE)) {
        return;
    }
    Slice dates = slice_part(fixed.value, DATES_START, DATES_END);
    Field *field = marc_add(assembler, SLICE("008/06-14"), field_span_of(&fixed, dates));
    field->spec = spec_member(tags, SLICE("008-dates"), false);
    field->value = restore_blanks(assembler, dates, "^\\#-");
    field->flags = FIELD_DERIVED | FIELD_REPEAT_OK;

    // Fields stand in source order.
    Field derived = *field;
    Field *place = &assembler->builder.fields.items[index + 1];
    memmove(place + 1, place, (size_t)(field - place) * sizeof *field);
    *place = derived;
}

static void copy_as_reference(MarcAssembler *assembler, size_t index) {
    Builder *builder = &assembler->builder;
    Field group = builder->fields.items[index];
    builder_open_record(builder, assembler->record->format, ROLE_REFERENCE, group.whole.start);
    for (size_t i = 1; i <= group.descendants; i++) {
        Field member = builder->fields.items[index + i];
        member.up = 0;
        if (!(member.flags & FIELD_DERIVED)) {
            LIST_PUSH(&builder->fields, member);
        }
    }
    builder_close_record(builder, group.whole.end);
}

// Turns the fields that are cited works into child records.
static void move_references(MarcAssembler *assembler) {
    Builder *builder = &assembler->builder;
    size_t kept = 0;
    for (size_t i = 0, size = 0; i < builder->fields.count; i += size) {
        const Field *field = &builder->fields.items[i];
        size = field->descendants + 1;
        if (field_role(field) == ROLE_REFERENCE) {
            copy_as_reference(assembler, i);
        } else {
            memmove(&builder->fields.items[kept], field, size * sizeof *field);
            kept += size;
        }
    }
    builder->fields.count = kept;
}

static void describe_fields(MarcAssembler *assembler, const MarcSurvey *survey) {
    Builder *builder = &assembler->builder;
    Slice shape = survey->bibliographic ? SLICE("bibliographic") : SLICE("other");
    const FieldSpec *tags = spec_member(assembler->record->format->document, shape, false);
    bool cites = false;
    for (size_t i = 0; i < builder->fields.count; i += builder->fields.items[i].descendants + 1) {
        Field *field = &builder->fields.items[i];
        describe_field(tags, field);
        cites |= field_role(field) == ROLE_REFERENCE;
        // A broken tag may be that of a required field.
        assembler->record->damaged |=
            field->spec == tags->any_member && !slice_all(field->name, is_alphanumeric);
    }
    if (survey->bibliographic && survey->fixed_field && !survey->is_unimarc) {
        derive_dates(assembler, tags, (size_t)(survey->fixed_field - builder->fields.items));
    }
    if (cites) {
        move_references(assembler);
    }
}

static const Format *choose_dialect(const MarcAssembler *assembler, const MarcSurvey *survey) {
    const Batch *batch = assembler->batch;
    if (survey->is_unimarc) {
        return format_dialect(batch->format, SLICE("unimarc"));
    }
    const Format *named = settings_dialect(batch->settings, batch->format);
    if (named && named->dialect) {
        return named;
    }
    bool invenio = assembler->invenio_syntax || !survey->leader ||
                   slice_is(survey->leader->value, INVENIO_STAND_IN_LEADER);
    return format_dialect(batch->format, invenio ? SLICE("invenio") : SLICE("marc21"));
}

static bool holds_oversized_value(const Builder *builder, Span record) {
    for (size_t i = 0; record.end - record.start > MOST_VALUE_BYTES && i < builder->fields.count;
         i++) {
        if (builder->fields.items[i].value.size > MOST_VALUE_BYTES) {
            return true;
        }
    }
    return false;
}

// A system loads one or the other, and would take the tags of the rest for other things.
static void note_change_to_unimarc(MarcAssembler *assembler, const MarcSurvey *survey) {
    const Batch *batch = assembler->batch;
    const Record *before = batch->records.count > 0 ? LIST_LAST(&batch->records) : NULL;
    if (survey->is_unimarc && before && record_field_named(before, SLICE("245"))) {
        const Field *first = survey->leader ? survey->leader : assembler->builder.fields.items;
        marc_report_fault(assembler, RULE_MARC_STRUCTURE, first->span,
                          "the record has the tags of UNIMARC, but the one before it is MARC 21");
    }
}

static void finish_record(MarcAssembler *assembler, const MarcSurvey *survey, uint64_t end) {
    Record *record = assembler->record;
    record->format = choose_dialect(assembler, survey);
    record->stub = survey->deleted || !survey->bibliographic;
    record->type_name = slice_of(survey->type);
    record->type_span = survey->leader ? survey->leader->span : record->span;
    note_change_to_unimarc(assembler, survey);
    describe_fields(assembler, survey);
    LIST_PUSH(&assembler->batch->records, builder_close_record(&assembler->builder, end));
    record->id = record->id.size > 0 ? record->id : assembler->number;
    for (size_t i = 0; i < assembler->faults.count; i++) {
        const MarcFault *fault = &assembler->faults.items[i];
        Context context = {assembler->batch, record};
        Finding *finding =
            report_span(&context, fault->rule, NULL, fault->span, "%s", fault->message);
        if (record->damaged || survey->foreign) {
            bool is_one_line = fault->rule == RULE_SYNTAX_ERROR;
            note_unread(assembler->batch, finding, is_one_line ? fault->span : record->span);
        }
    }
}

// The first record speaks for the file. A later one has strayed in, and the rest are still read.
static void turn_away(MarcAssembler *assembler, const MarcSurvey *survey) {
    Batch *batch = assembler->batch;
    if (batch->start <= strlen(UTF8_BYTE_ORDER_MARK) && batch->records.count == 0) {
        batch->failure = arena_format(
            &batch->arena,
            "it is %s, whose tags mean other things; only MARC 21 and UNIMARC are read",
            survey->foreign);
        return;
    }
    const Field *first = survey->leader ? survey->leader : assembler->builder.fields.items;
    assembler->faults.count = 0;
    marc_report_fault(
        assembler, RULE_MARC_STRUCTURE, first->span,
        arena_format(&batch->arena,
                     "the record has the tags of %s, not of MARC 21, and is not checked",
                     survey->foreign));
}

void marc_close_record(MarcAssembler *assembler, uint64_t end) {
    Builder *builder = &assembler->builder;
    Batch *batch = assembler->batch;
    Record *record = assembler->record;
    if (builder->group) {
        marc_close_field(assembler, end);
    }
    MarcSurvey survey = marc_survey(builder->fields.items, builder->fields.count, batch->format);
    if (!marc_has_room(assembler)) {
        batch->failure = PAST_FIELD_LIMIT;
    } else if (holds_oversized_value(builder, (Span){record->span.start, end})) {
        batch->failure = PAST_VALUE_LIMIT;
    } else if (survey.foreign) {
        turn_away(assembler, &survey);
    }
    if (batch->failure) {
        builder_abandon(builder);
    } else {
        finish_record(assembler, &survey, end);
    }
    assembler->record = NULL;
}

void marc_assembler_free(MarcAssembler *assembler) {
    LIST_FREE(&assembler->faults);
    builder_free(&assembler->builder);
}
