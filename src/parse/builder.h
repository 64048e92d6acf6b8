// Assembles records, field by field, for every reader. A builder owns only its scratch space;
// finished records go to the arena that it is given. A zeroed builder is ready for use.
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "model/limits.h"
#include "model/record.h"

typedef struct {
    Record *record;
    size_t first_field;
    size_t outer_group;
    Record *last_child;
} OpenRecord;

typedef struct {
    Arena *arena; // set before the first record, and whenever the batch changes
    LIST(Field) fields;
    LIST(OpenRecord) open;
    size_t group; // the index of the innermost open group, plus 1; or 0
    size_t spent; // the children and closed fields of the latest top-level record

    Buffer text; // the value being decoded
    LIST(Piece) pieces;
    uint64_t first_source; // where its first piece came from
} Builder;

// Begins a record. Inside an open one, it becomes that record's child. The reader may set the id,
// type name and head; what it leaves empty is taken from the fields.
Record *builder_open_record(Builder *builder, const Format *format, Role role, uint64_t start);

// Ends the innermost record with any groups still open in it, and settles the roles that depend on
// other fields. The caller adds a top-level record to its batch.
Record *builder_close_record(Builder *builder, uint64_t end);

// Whether the latest top-level record, open or closed, is past the limit on its fields.
static ALWAYS_INLINE bool builder_is_full(const Builder *builder) {
    return builder->fields.count + builder->spent > MOST_FIELDS;
}

// Drops all open records.
void builder_abandon(Builder *builder);

// Adds an empty field to the innermost group or record, for the reader to fill in.
// The pointer is valid until the next field is added.
static ALWAYS_INLINE Field *builder_add(Builder *builder, const FieldSpec *spec, Slice name) {
    size_t index = builder->fields.count;
    Field *field = LIST_EXTEND(&builder->fields);
    *field = (Field){.name = name, .value = {"", 0}, .spec = spec};
    field->up = builder->group ? (uint32_t)(index + 1 - builder->group) : 0;
    return field;
}

// Adds a field whose members are all those added until it is closed. Closing sets the end of its
// `whole` and returns it, so that an XML element can still be given a value.
Field *builder_open_group(Builder *builder, const FieldSpec *spec, Slice name, uint64_t start);
Field *builder_close_group(Builder *builder, uint64_t end);

// For a value that differs from its source: begin, add each stretch with the span that it came
// from, in order, and finish, which sets the field's value and pieces. The field's `span` must be
// set by then, and hold all those spans.
void builder_begin_value(Builder *builder);
void builder_add_text(Builder *builder, Slice text, Span source, bool indirect);
void builder_finish_value(Builder *builder, Field *field);

void builder_free(Builder *builder);
