// The reader for MARC in JSON. The JSON reader finds the records and checks their syntax; this
// walks the arrays of fields that it leaves unread. A field has one of three shapes:
//   {"245": {"ind1": "1", "ind2": "0", "subfields": [{"a": "Title"}]}}
//   {"tag": "245", "ind1": "1", "ind2": "0", "subfield": [{"code": "a", "content": "Title"}]}
//   ["245", "1", "0", "a", "Title"]
#include "parse/json/edit.h"
#include "parse/json/reader.h"
#include "parse/json/token.h"
#include "parse/marc/assembler.h"
#include "parse/marc/edit.h"

// A field or a subfield, whatever its shape. Each part but the name is the source of a JSON value.
typedef struct {
    Slice name;
    Slice value;
    Slice indicators[2];
    Slice subfields;
} Parts;

// What the JSON reader left to be done in parallel.
typedef struct {
    void (*parse)(Batch *batch);
    const void *parse_context;
} Deferred;

static JsonCursor cursor_inside(Slice container) {
    Slice inside = slice_part(container, 1, container.size - 1);
    return (JsonCursor){inside.data, slice_end(inside), NULL};
}

// The source of the next item, name or value; empty after the last.
static Slice take_value(JsonCursor *cursor) {
    if (!json_accept(cursor, ',')) {
        json_accept(cursor, ':');
    }
    bool more = json_peek(cursor) != '\0';
    const char *start = cursor->at;
    if (more) {
        json_skip_valid(cursor);
    }
    return slice_between(start, cursor->at);
}

static bool is_container(Slice value) {
    return slice_starts(value, "{") || slice_starts(value, "[");
}

// A string without its quotation marks, a number as it is, and nothing for null.
static Slice unquoted(Slice value) {
    if (slice_starts(value, "\"")) {
        return slice_part(value, 1, value.size - 1);
    }
    return slice_is(value, "null") ? slice_head(value, 0) : value;
}

static bool names_value(Slice name) {
    return slice_is(name, "content") || slice_is(name, "value") || slice_is(name, "data") ||
           slice_is(name, "#text");
}

static void note_member(Parts *parts, Slice name, Slice value) {
    if (slice_is(name, "tag") || slice_is(name, "code")) {
        parts->name = unquoted(value);
    } else if (slice_is(name, "ind1") || slice_is(name, "ind2")) {
        parts->indicators[name.data[3] - '1'] = unquoted(value);
    } else if (slice_is(name, "ind")) {
        parts->indicators[0] = slice_head(unquoted(value), 1);
        parts->indicators[1] = slice_from(unquoted(value), 1);
    } else if (slice_is(name, "subfields") || slice_is(name, "subfield")) {
        parts->subfields = value;
    } else if (names_value(name)) {
        parts->value = value;
    } else if (!parts->name.data && name.size <= MARC_TAG_SIZE) {
        parts->name = name;
        parts->value = value;
    }
}

static void note_members(Parts *parts, Slice object) {
    JsonCursor cursor = cursor_inside(object);
    for (Slice name; slice_starts(object, "{") && (name = take_value(&cursor)).size > 0;) {
        note_member(parts, unquoted(name), take_value(&cursor));
    }
}

static void place_name(Field *field, const Batch *batch) {
    uint64_t distance = batch_span(batch, field->name).start - field->whole.start;
    field->name_at = distance <= UINT8_MAX ? (uint8_t)distance : 0;
}

static void report_shape(MarcAssembler *assembler, Slice item, const char *message) {
    marc_report_fault(assembler, RULE_MARC_STRUCTURE, batch_span(assembler->batch, item), message);
    assembler->record->damaged = true;
}

static void add_value(MarcAssembler *assembler, Slice name, Slice value, Slice whole) {
    if (name.size == 0 || value.size == 0 || is_container(value)) {
        report_shape(assembler, whole, "expected a tag or a subfield code, with its text");
        return;
    }
    Field *field = marc_add(assembler, name, batch_span(assembler->batch, whole));
    place_name(field, assembler->batch);
    JsonString text = {unquoted(value), slice_find_byte(value, '\\') != NOT_FOUND};
    json_set_value(&assembler->builder, field, text, batch_span(assembler->batch, text.raw).start);
    field->flags |= text.raw.size == value.size || slice_is(value, "null") ? FIELD_BARE : 0;
}

static void open_field(MarcAssembler *assembler, const Parts *parts, Slice item) {
    Batch *batch = assembler->batch;
    place_name(marc_open_field(assembler, parts->name, batch_span(batch, item).start), batch);
    for (int i = 0; i < 2; i++) {
        Slice raw = parts->indicators[i];
        if (raw.size > 0) {
            Slice value = json_decode((JsonString){raw, raw.data[0] == '\\'}, &batch->arena);
            marc_add_indicator(assembler, i + 1, value, batch_span(batch, raw));
        }
    }
}

// Calls `read` for each item. Converters from XML write a list of one without its brackets.
static void read_items(MarcAssembler *assembler, Slice list,
                       void (*read)(MarcAssembler *assembler, Slice item)) {
    if (slice_starts(list, "[")) {
        JsonCursor cursor = cursor_inside(list);
        for (Slice item; marc_has_room(assembler) && (item = take_value(&cursor)).size > 0;) {
            read(assembler, item);
        }
    } else if (list.size > 0) {
        read(assembler, list);
    }
}

static void read_subfield(MarcAssembler *assembler, Slice item) {
    Parts parts = {0};
    note_members(&parts, item);
    // An empty subfield may have its code alone.
    if (parts.name.size > 0 && !parts.value.data) {
        marc_add(assembler, parts.name, batch_span(assembler->batch, item))->flags = FIELD_BARE;
    } else {
        add_value(assembler, parts.name, parts.value, item);
    }
}

static void read_row(MarcAssembler *assembler, Slice row) {
    JsonCursor cursor = cursor_inside(row);
    Parts parts = {.name = unquoted(take_value(&cursor))};
    parts.indicators[0] = unquoted(take_value(&cursor));
    parts.indicators[1] = unquoted(take_value(&cursor));
    Slice code = take_value(&cursor);
    Slice value = take_value(&cursor);
    if (slice_is(code, "\"_\"") && json_peek(&cursor) == '\0') {
        add_value(assembler, parts.name, value, row);
        return;
    }
    open_field(assembler, &parts, row);
    for (; code.size > 0 && marc_has_room(assembler);
         code = take_value(&cursor), value = take_value(&cursor)) {
        if (!slice_is(code, "\"_\"")) {
            add_value(assembler, unquoted(code), value, slice_between(code.data, cursor.at));
        }
    }
    marc_close_field(assembler, batch_span(assembler->batch, row).end);
}

static void read_field(MarcAssembler *assembler, Slice item) {
    if (slice_starts(item, "[")) {
        read_row(assembler, item);
        return;
    }
    Parts parts = {0};
    note_members(&parts, item);
    bool nested = slice_starts(parts.value, "{");
    if (nested) {
        note_members(&parts, parts.value);
    }
    if (parts.name.size == 0 || (parts.value.data && !nested)) {
        add_value(assembler, parts.name, parts.value, item);
        return;
    }
    open_field(assembler, &parts, item);
    read_items(assembler, parts.subfields, read_subfield);
    marc_close_field(assembler, batch_span(assembler->batch, item).end);
}

static void convert_record(MarcAssembler *assembler, Batch *batch, const Record *object) {
    marc_open_record(assembler, batch, object->span.start)->damaged = object->damaged;
    EACH_FIELD (member, object) {
        if (field_has(member, TRAIT_RAW) && is_container(batch_source(batch, member->span)) &&
            (member->flags & FIELD_BARE)) {
            read_items(assembler, batch_source(batch, member->span), read_field);
        } else if (slice_is(member->spec->name, "leader") && !(member->flags & FIELD_GROUP)) {
            Field *leader = marc_add(assembler, SLICE(MARC_LEADER_TAG), member->whole);
            *leader = *member;
            leader->name = SLICE(MARC_LEADER_TAG);
        }
    }
    marc_close_record(assembler, object->span.end);
}

static void parse(Batch *batch) {
    const Deferred *deferred = batch->parse_context;
    if (deferred->parse) {
        batch->parse_context = deferred->parse_context;
        deferred->parse(batch);
    }
    // A refusal by the JSON reader concerns the text after these records.
    const char *failure = batch->failure;
    batch->failure = NULL;

    // Each record takes the place of the object that it is made from.
    size_t count = batch->records.count;
    batch->records.count = 0;
    MarcAssembler assembler = {0};
    for (size_t i = 0; i < count && !batch->failure; i++) {
        convert_record(&assembler, batch, batch->records.items[i]);
    }
    marc_assembler_free(&assembler);
    batch->failure = batch->failure ? batch->failure : failure;
}

static void defer_conversion(Batch *batch) {
    Deferred *deferred = ARENA_NEW(&batch->arena, Deferred, 1);
    *deferred = (Deferred){batch->parse, batch->parse_context};
    batch->parse = parse;
    batch->parse_context = deferred;
}

static bool read_batch(void *reader, Batch *batch) {
    bool more = json_read(reader, batch);
    defer_conversion(batch);
    return more;
}

static bool guess_batch(const void *reader, Batch *batch) {
    bool is_cut = json_guess(reader, batch);
    if (is_cut) {
        defer_conversion(batch);
    }
    return is_cut;
}

// Some writers leave names unquoted. That is no JSON, which is better said than passed over.
static bool claims(Slice head, const char *path, Trust trust) {
    JsonCursor cursor = {head.data, slice_end(head), NULL};
    return json_claims(head, path, trust) ||
           (json_accept(&cursor, '{') && json_peek(&cursor) == 'l');
}

static const Editing EDITING = {json_escape, json_removal, marc_insertion, json_record_removal};

const Syntax MARC_JSON_SYNTAX = {
    .name = "marc-json",
    .claims = claims,
    .open = json_open,
    .read = read_batch,
    .close = json_close,
    .guess = guess_batch,
    .editing = &EDITING,
};
