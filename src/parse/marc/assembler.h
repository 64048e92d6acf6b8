// Makes records of MARC fields, for every serialisation. A reader hands over tags, indicators and
// subfields as it meets them; their meaning is settled when the record closes and its dialect is
// known. An assembler owns only its scratch space, and a zeroed one is ready for use. All slices
// given to it must last as long as the batch.
#pragma once

#include "model/batch.h"
#include "parse/builder.h"
#include "parse/marc/survey.h"

#define MARC_LEADER_SIZE 24
#define MARC_TAG_SIZE 3

typedef struct {
    RuleId rule;
    Span span;
    const char *message;
} MarcFault;

typedef struct {
    LIST(MarcFault) faults;
    Builder builder; // readers decode values with it
    Batch *batch;
    Record *record;      // the open record, or NULL
    bool invenio_syntax; // set by the reader if the open record is written as only Invenio writes
    Slice number;        // set by the reader if it has a name for a record without 001
} MarcAssembler;

// Whether a field with this tag has neither indicators nor subfields.
static inline bool marc_is_control_tag(Slice tag) {
    return slice_starts(tag, "00") || slice_is(tag, MARC_LEADER_TAG);
}

// The reader sets `damaged` in the record if it could not read all of it.
Record *marc_open_record(MarcAssembler *assembler, Batch *batch, uint64_t start);

// Adds the record to its batch; or, if the file is not MARC 21, sets the batch's `failure`.
void marc_close_record(MarcAssembler *assembler, uint64_t end);

// Adds the leader, a control field or, inside a data field, a subfield named by its code. The
// reader fills in the span and value, before it adds another.
static inline Field *marc_add(MarcAssembler *assembler, Slice name, Span whole) {
    Field *field = builder_add(&assembler->builder, &UNKNOWN_FIELD, name);
    field->span = field->whole = whole;
    return field;
}

// A reader asks this before it adds to the open record. One without room is refused as it closes.
static inline bool marc_has_room(const MarcAssembler *assembler) {
    return assembler->builder.fields.count + assembler->faults.count <= MOST_FIELDS;
}

// Whether any check could look at this data field. Holdings and other local fields are a third of
// many a catalogue, and a reader may leave them out. Invenio's collections (980) and the fields
// that it marks with a letter (999C5) have meaning. `content` starts with the indicators.
static inline bool marc_needs_field(const MarcAssembler *assembler, Slice tag, Slice content) {
    bool local = slice_starts(tag, "9") || slice_starts(tag, "09");
    return !local || slice_is(tag, "980") || is_upper(slice_at(content, 0)) ||
           assembler->batch->settings->every_field;
}

// Returns the group, whose `name_at` the reader may set.
static inline Field *marc_open_field(MarcAssembler *assembler, Slice tag, uint64_t start) {
    return builder_open_group(&assembler->builder, &UNKNOWN_FIELD, tag, start);
}

// `number` is 1 or 2. A blank indicator, however it is spelt, makes no member.
static inline void marc_add_indicator(MarcAssembler *assembler, int number, Slice value,
                                      Span span) {
    char mark = slice_at(value, 0);
    bool is_blank = mark == ' ' || mark == '_' || mark == '\\' || mark == '#' || mark == '^';
    if (value.size > (is_blank ? 1 : 0)) {
        Field *field = marc_add(assembler, number == 1 ? SLICE("ind1") : SLICE("ind2"), span);
        field->value = value;
        field->flags = FIELD_DERIVED;
    }
}

// The same for both, where they stand side by side in the batch's text.
void marc_add_indicators(MarcAssembler *assembler, Slice indicators);

static inline void marc_close_field(MarcAssembler *assembler, uint64_t end) {
    builder_close_group(&assembler->builder, end);
}

// Reads a control field as text files show it: each of `marks` is a blank, and white space after
// the last position of the leader or 008 is only the end of the line.
void marc_restore_control_field(MarcAssembler *assembler, Field *field, const char *marks);

// Reports a line that has no tag where one is due. `message` says how it should begin.
void marc_report_line(MarcAssembler *assembler, Slice line, const char *message);

// Reports a fault in the open record once that has its name. `message` is borrowed until then.
void marc_report_fault(MarcAssembler *assembler, RuleId rule, Span span, const char *message);

void marc_assembler_free(MarcAssembler *assembler);
