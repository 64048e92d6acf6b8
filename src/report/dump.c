// The parsed records, one JSON object for each top-level record.
#include "input/locate.h"
#include "report/emit.h"
#include "report/report.h"

enum { FLUSH_SIZE = 1 << 16, MOST_PARENTS = 8 };

typedef struct {
    Sink *sink;
    Batch *batch;
    Buffer out;
    Buffer opening; // what every record of the batch begins with
} Dump;

static void flush(Dump *dump) {
    sink_write(dump->sink, buffer_slice(&dump->out));
    dump->out.size = 0;
}

static bool is_listed(const Field *field) {
    return field->value.size > 0 || !(field->flags & FIELD_GROUP);
}

// Leaves the object open.
static void emit_field(Dump *dump, const Field *field) {
    Buffer *out = &dump->out;
    Batch *batch = dump->batch;
    emit_item(out, "{\"name\":");
    emit_quoted(out, field_group(field) ? slice_of(field_label(field, batch->format, &batch->arena))
                                        : field->name);
    buffer_add_string(out, ",\"role\":\"");
    buffer_add_string(out, role_name(field_role(field)));
    emit_text(out, "\",\"value\":", field->value);
}

// Their fields have no places here, since they may stand in another batch or file.
static void emit_parents(Dump *dump, const Record *record) {
    Buffer *out = &dump->out;
    buffer_add_string(out, ",\"parents\":[");
    size_t count = 0;
    for (const Record *parent = record->parent; parent && count++ < MOST_PARENTS;
         parent = parent->parent) {
        emit_item(out, "");
        emit_text_or_null(out, "{\"id\":", parent->id);
        emit_text_or_null(out, ",\"type\":", parent->type_name);
        buffer_add_string(out, ",\"fields\":[");
        EACH_FIELD (field, parent) {
            if (is_listed(field)) {
                emit_field(dump, field);
                buffer_add_byte(out, '}');
            }
        }
        buffer_add_string(out, "]}");
    }
    buffer_add_byte(out, ']');
}

static void emit_record(Dump *dump, const Record *record, Locator *locator) {
    Buffer *out = &dump->out;
    if (out->size >= FLUSH_SIZE) {
        flush(dump);
    }
    buffer_add(out, buffer_slice(&dump->opening));
    emit_number(out, ",\"line\":", locate(locator, record->span.start).line);
    emit_string(out, ",\"format\":", dump->batch->format->name);
    emit_text_or_null(out, ",\"id\":", record->id);
    emit_text_or_null(out, ",\"type\":", record->type_name);

    // Children may stand among the fields, so each kind has a cursor that only moves forward.
    Locator among_children = *locator;
    buffer_add_string(out, ",\"fields\":[");
    EACH_FIELD (field, record) {
        if (is_listed(field)) {
            Position position = locate(locator, field->span.start);
            emit_field(dump, field);
            emit_number(out, ",\"line\":", position.line);
            emit_number(out, ",\"column\":", position.column);
            buffer_add_byte(out, '}');
        }
    }
    buffer_add_string(out, "],\"references\":[");
    EACH_CHILD (child, record) {
        emit_item(out, "");
        emit_record(dump, child, &among_children);
    }
    buffer_add_byte(out, ']');
    if (record->parent) {
        emit_parents(dump, record);
    }
    buffer_add_byte(out, '}');
}

void report_dump(Sink *sink, Batch *batch) {
    Dump dump = {.sink = sink, .batch = batch};
    emit_string(&dump.opening, "{\"path\":", batch->path);
    Locator locator = locator_start(batch);
    for (size_t i = 0; i < batch->records.count; i++) {
        if (batch->records.items[i]->role == ROLE_RECORD) {
            emit_record(&dump, batch->records.items[i], &locator);
            buffer_add_byte(&dump.out, '\n');
        }
    }
    flush(&dump);
    buffer_free(&dump.out);
    buffer_free(&dump.opening);
}
