#include "parse/json/value.h"

#include "os/memory.h"

// Past this many members, an object's names are looked up in a table instead of compared in turn.
enum { FEW_MEMBERS = 64 };

// A value's name and description. `spec` is NULL for a value that is only checked for syntax.
typedef struct {
    const FieldSpec *spec;
    Slice name;
    const char *start; // of the name; NULL for an array's item
} Member;

typedef struct {
    size_t first; // index into the parser's names
    uint64_t filter;
    Table table;
} ObjectNames;

static ALWAYS_INLINE bool read_value(JsonParser *parser, const Member *member);
static bool read_other_value(JsonParser *parser, const Member *member);
static ALWAYS_INLINE bool add_field(JsonParser *parser, const Member *member, const char *start,
                                    JsonString text);

static bool refuse(JsonParser *parser, const char *limit) {
    parser->refusal = limit;
    return json_fail(&parser->cursor, limit);
}

static ALWAYS_INLINE bool has_room(JsonParser *parser) {
    return !tree_is_full(&parser->tree) || refuse(parser, PAST_FIELD_LIMIT);
}

static bool descend(JsonParser *parser) {
    parser->cursor.at++;
    return ++parser->depth <= MOST_NESTING || refuse(parser, PAST_NESTING_LIMIT);
}

static const SeenName *find_among_many(JsonParser *parser, ObjectNames *object, Slice name) {
    for (size_t i = object->first + object->table.count; i < parser->names.count; i++) {
        SeenName *copy = ARENA_NEW(&parser->tree.batch->arena, SeenName, 1);
        *copy = parser->names.items[i];
        table_slot(&object->table, copy->name)->value = copy;
    }
    return table_get(&object->table, name);
}

static const SeenName *find_name(JsonParser *parser, ObjectNames *object, Slice name) {
    if (parser->names.count - object->first > FEW_MEMBERS) {
        return find_among_many(parser, object, name);
    }
    for (size_t i = object->first; i < parser->names.count; i++) {
        if (slice_equals(parser->names.items[i].name, name)) {
            return &parser->names.items[i];
        }
    }
    return NULL;
}

static bool note_if_repeated(JsonParser *parser, ObjectNames *object, Slice name,
                             const char *value) {
    const SeenName *earlier = find_name(parser, object, name);
    if (!earlier) {
        return false;
    }
    const Builder *builder = &parser->tree.builder;
    const Record *record = builder->open.count ? LIST_LAST(&builder->open).record : NULL;
    LIST_PUSH(&parser->repeats, (RepeatedName){record, name, earlier->name,
                                               slice_trim(slice_between(value, parser->cursor.at)),
                                               earlier->value_end});
    return true;
}

// One bit for each name seen rules out most repeats without a comparison.
static ALWAYS_INLINE bool note_name(JsonParser *parser, ObjectNames *object, Slice name,
                                    size_t slot, const char *value) {
    uint64_t bit = BIT(slot % 64);
    if (object->filter & bit) {
        // Names take room even where they make no field.
        if (parser->names.count + parser->repeats.count > MOST_FIELDS) {
            return refuse(parser, PAST_FIELD_LIMIT);
        }
        if (note_if_repeated(parser, object, name, value)) {
            return true;
        }
    }
    object->filter |= bit;
    LIST_PUSH(&parser->names, (SeenName){name, parser->cursor.at});
    return true;
}

// Returns false if the member shows that the object holds records rather than is one.
static ALWAYS_INLINE bool describe(JsonParser *parser, const FieldSpec *spec, size_t slot,
                                   Member *member) {
    member->spec = tree_member_at(&parser->tree, spec, slot, member->name);
    if (member->spec && tree_leads_to_records(member->spec)) {
        parser->met_envelope = true;
        return json_fail(&parser->cursor, "");
    }
    return true;
}

static ALWAYS_INLINE bool read_member(JsonParser *parser, const FieldSpec *spec,
                                      ObjectNames *object) {
    JsonString name = {0};
    Slice text;
    JsonPlain plain = json_read_plain(&parser->cursor, &name.raw, &text);
    if (plain == JSON_PLAIN_NOTHING && !json_read_name(&parser->cursor, &name)) {
        return false;
    }
    Member member = {.name =
                         name.escaped ? json_decode(name, &parser->tree.batch->arena) : name.raw,
                     .start = name.raw.data - 1};
    size_t slot = spec_slot(member.name);
    const char *value = plain == JSON_PLAIN_MEMBER ? text.data - 1 : parser->cursor.at;
    if (!describe(parser, spec, slot, &member) ||
        !(plain == JSON_PLAIN_MEMBER ? add_field(parser, &member, value, (JsonString){text, false})
                                     : read_value(parser, &member))) {
        return false;
    }
    return note_name(parser, object, name.raw, slot, value);
}

static bool read_members(JsonParser *parser, const FieldSpec *spec) {
    ObjectNames object = {.first = parser->names.count};
    if (descend(parser) && !json_accept(&parser->cursor, '}')) {
        while (read_member(parser, spec, &object) && json_more(&parser->cursor, '}')) {
        }
    }
    if (object.table.slots) {
        table_free(&object.table);
    }
    parser->names.count = object.first;
    parser->depth--;
    return !parser->cursor.fault;
}

static bool read_items(JsonParser *parser, const Member *member) {
    Member item = {member->spec, member->name, NULL};
    if (descend(parser) && !json_accept(&parser->cursor, ']')) {
        while (read_value(parser, &item) && json_more(&parser->cursor, ']')) {
        }
    }
    parser->depth--;
    return !parser->cursor.fault;
}

// A bracket too many or too few turns what follows into a value that it was never meant to be.
static void doubt_last_field(const JsonCursor *cursor, Record *record) {
    bool is_plain = cursor->at == cursor->end || cursor->fault == JSON_MISSING_COMMA ||
                    cursor->fault == JSON_NEEDLESS_COMMA;
    if (!is_plain && record->field_count > 0) {
        record->fields[record->field_count - 1].flags |= FIELD_UNSURE;
    }
}

static Record *read_record(JsonParser *parser, const FieldSpec *spec) {
    tree_open_record(&parser->tree, spec, json_offset(parser, parser->cursor.at));
    bool whole = has_room(parser) && read_members(parser, spec);
    Record *record =
        tree_close_record(&parser->tree, json_offset(parser, parser->cursor.at), whole);
    if (!whole) {
        doubt_last_field(&parser->cursor, record);
    }
    return record;
}

static void place_field(Field *field, const Member *member) {
    // JSON has its own rule for repeated names, which note_name applies to every object.
    field->flags |= FIELD_REPEAT_OK | (member->start ? 0 : FIELD_ITEM);
    field->name_at = 1;
}

static bool read_group(JsonParser *parser, const Member *member) {
    const char *start = member->start ? member->start : parser->cursor.at;
    place_field(
        tree_open_group(&parser->tree, member->spec, member->name, json_offset(parser, start)),
        member);
    bool whole = has_room(parser) && read_members(parser, member->spec);
    tree_close_group(&parser->tree, json_offset(parser, parser->cursor.at), whole);
    return whole;
}

// Adds the value that starts at `start` and has just been read. `text` is what it says.
static ALWAYS_INLINE bool add_field(JsonParser *parser, const Member *member, const char *start,
                                    JsonString text) {
    if (!member->spec || tree_begins_child(member->spec)) {
        return true;
    }
    if (text.raw.size > MOST_VALUE_BYTES) {
        return refuse(parser, PAST_VALUE_LIMIT);
    }
    Field *field = tree_add_value(&parser->tree, member->spec, member->name);
    place_field(field, member);
    field->whole = (Span){json_offset(parser, member->start ? member->start : start),
                          json_offset(parser, parser->cursor.at)};
    json_set_value(&parser->tree.builder, field, text, json_offset(parser, text.raw.data));
    if (*start != '"') {
        field->flags |= FIELD_BARE;
        field->value.size = *start == 'n' ? 0 : field->value.size;
    }
    return has_room(parser);
}

// Most values are strings, so this much is compiled into the loops over members and items.
static ALWAYS_INLINE bool read_value(JsonParser *parser, const Member *member) {
    if (json_peek(&parser->cursor) != '"') {
        return read_other_value(parser, member);
    }
    const char *start = parser->cursor.at;
    JsonString text;
    return json_read_string(&parser->cursor, &text) && add_field(parser, member, start, text);
}

static bool read_other_value(JsonParser *parser, const Member *member) {
    JsonCursor *cursor = &parser->cursor;
    char first = json_peek(cursor);
    const char *start = cursor->at;
    JsonString text = {0};
    if (first != '{' && first != '[') {
        return json_read_literal(cursor, &text.raw) && add_field(parser, member, start, text);
    }
    if (member->spec && spec_has(member->spec, TRAIT_RAW)) {
        return json_skip_value(parser) &&
               add_field(parser, member, start,
                         (JsonString){slice_between(start, cursor->at), false});
    }
    if (first == '[') {
        return read_items(parser, member);
    }
    if (!member->spec) {
        return read_members(parser, NULL);
    }
    return tree_begins_child(member->spec) ? !read_record(parser, member->spec)->damaged
                                           : read_group(parser, member);
}

Record *json_read_record(JsonParser *parser, const FieldSpec *spec) {
    parser->met_envelope = false;
    return read_record(parser, spec);
}

bool json_skip_value(JsonParser *parser) {
    return read_value(parser, &(Member){0});
}

static Span span_of(const JsonParser *parser, Slice text) {
    return (Span){json_offset(parser, text.data), json_offset(parser, slice_end(text))};
}

static bool is_before_value(char c) {
    return is_space(c) || c == ':';
}

// Once a name has had another value, a later copy of the first is the one that counts.
static void report_repeat(JsonParser *parser, const RepeatedName *repeat, bool *have_differed) {
    Context context = {parser->tree.batch, repeat->record};
    Slice first_value = slice_between(slice_end(repeat->first_name) + 1, repeat->first_value_end);
    slice_take_while(&first_value, is_before_value);
    Span span = span_of(parser, repeat->name);
    bool identical = slice_equals(first_value, repeat->value);
    *have_differed |= !identical;
    const char *name = quoted(&context, repeat->name);
    Finding *finding =
        identical ? report_span(&context, RULE_DUPLICATE_FIELD, NULL, span,
                                "%s is given twice with the same value; remove one", name)
                  : report_span(&context, RULE_DUPLICATE_FIELD, NULL, span,
                                "%s is given twice; most programs keep the last, %s, and drop %s",
                                name, shown(&context, repeat->value), shown(&context, first_value));
    if (!finding) {
        return;
    }
    finding->field = repeat->name;
    relate(&context, finding, span_of(parser, repeat->first_name), "first given here");
    if (!*have_differed) {
        const char *comma =
            os_find_last_byte(parser->text, (size_t)(repeat->name.data - parser->text), ',');
        fix_source(&context, finding, FIX_SAFE, "Remove the repeated member",
                   span_of(parser, slice_between(comma, slice_end(repeat->value))), SLICE(""));
    }
}

void json_report_repeats(JsonParser *parser) {
    bool have_differed = false;
    for (size_t i = 0; i < parser->repeats.count; i++) {
        report_repeat(parser, &parser->repeats.items[i], &have_differed);
    }
    parser->repeats.count = 0;
}

void json_parser_free(JsonParser *parser) {
    tree_free(&parser->tree);
    LIST_FREE(&parser->names);
    LIST_FREE(&parser->repeats);
}
