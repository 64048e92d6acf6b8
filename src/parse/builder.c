#include "parse/builder.h"

Record *builder_open_record(Builder *builder, const Format *format, Role role, uint64_t start) {
    Record *record = arena_allocate(builder->arena, sizeof *record);
    *record = (Record){.format = format, .role = role, .span = {start, start}};
    if (builder->open.count > 0) {
        OpenRecord *owner = &LIST_LAST(&builder->open);
        record->owner = owner->record;
        record->number = owner->last_child ? owner->last_child->number + 1 : 1;
        *(owner->last_child ? &owner->last_child->next : &owner->record->children) = record;
        owner->last_child = record;
        builder->spent++;
    } else {
        builder->spent = 0;
    }
    LIST_PUSH(&builder->open, (OpenRecord){record, builder->fields.count, builder->group, NULL});
    builder->group = 0;
    return record;
}

// The first of `count` neighbouring fields that is called `name`. Selectors stand near the start of
// small groups, so the search is cut short rather than made quadratic by a huge one.
static const Field *find_named(const Field *first, size_t count, Slice name) {
    enum { MOST_NEIGHBOURS = 256 };
    size_t tried = 0;
    for (size_t i = 0; i < count && tried < MOST_NEIGHBOURS;
         i += first[i].descendants + 1, tried++) {
        const FieldSpec *spec = first[i].spec;
        if (slice_equals(spec->name, name) || (spec->alias && slice_is(name, spec->alias))) {
            return &first[i];
        }
    }
    return NULL;
}

// NULL if the deciding field is absent, or its value has no case.
static const FieldSpec *selected_spec(const Record *record, const Field *field) {
    Slice name = field->spec->selector;
    // An attribute has chosen while its element was read. One of that name here is a neighbour's.
    if (slice_at(name, 0) == '@') {
        return NULL;
    }
    const Field *selector = find_named(field + 1, field->descendants, name);
    if (!selector) {
        const Field *group = field_group(field);
        selector = group ? find_named(group + 1, group->descendants, name)
                         : find_named(record->fields, record->field_count, name);
    }
    return selector ? spec_case(field->spec, slice_trim(selector->value)) : NULL;
}

static void summarise_fields(Record *record) {
    Roles roles = {0};
    Traits traits = 0;
    for (Field *field = record->fields, *end = field + record->field_count; field < end; field++) {
        for (const FieldSpec *next; field->spec->cases && (next = selected_spec(record, field));) {
            field->spec = next;
        }
        roles_add(&roles, field_role(field));
        traits |= field->spec->traits;
        if (field_has(field, TRAIT_ID) && record->id.size == 0 && field->value.size > 0) {
            record->id = slice_trim(field->value);
            record->head.span = field->span;
        }
        if (field_role(field) == ROLE_TYPE && record->type_name.size == 0) {
            record->type_name = field->value;
            record->type_span = field->span;
        }
    }
    record->roles = roles;
    record->traits = traits;
}

Record *builder_close_record(Builder *builder, uint64_t end) {
    while (builder->group) {
        builder_close_group(builder, end);
    }
    OpenRecord open = builder->open.items[--builder->open.count];
    Record *record = open.record;
    record->span.end = end;
    record->field_count = builder->fields.count - open.first_field;
    record->fields = arena_allocate(builder->arena, record->field_count * sizeof(Field));
    if (record->field_count > 0) {
        memcpy(record->fields, builder->fields.items + open.first_field,
               record->field_count * sizeof(Field));
    }
    builder->fields.count = open.first_field;
    builder->spent += record->field_count;
    builder->group = open.outer_group;

    summarise_fields(record);
    if (!record->type && record->type_name.size > 0) {
        record->type = format_type(record->format, record->type_name);
    }
    if (record->head.span.end == 0) {
        record->head.span = (Span){record->span.start, smaller(record->span.start + 1, end)};
    }
    return record;
}

void builder_abandon(Builder *builder) {
    builder->open.count = builder->fields.count = builder->group = 0;
}

Field *builder_open_group(Builder *builder, const FieldSpec *spec, Slice name, uint64_t start) {
    Field *field = builder_add(builder, spec, name);
    field->flags = FIELD_GROUP;
    field->span = field->whole = (Span){start, start};
    builder->group = builder->fields.count;
    return field;
}

Field *builder_close_group(Builder *builder, uint64_t end) {
    Field *field = &builder->fields.items[builder->group - 1];
    field->descendants = (uint32_t)(builder->fields.count - builder->group);
    field->span.end = field->whole.end = end;
    builder->group = field->up ? builder->group - field->up : 0;
    return field;
}

void builder_begin_value(Builder *builder) {
    builder->text.size = builder->pieces.count = 0;
}

void builder_add_text(Builder *builder, Slice text, Span source, bool indirect) {
    if (text.size == 0) {
        return;
    }
    if (builder->pieces.count == 0) {
        builder->first_source = source.start;
    }
    LIST_PUSH(&builder->pieces,
              (Piece){.value_at = (uint32_t)builder->text.size,
                      .source_at = (uint32_t)(source.start - builder->first_source),
                      .source_size = (source.end - source.start) & 0x7FFFFFFF,
                      .indirect = indirect});
    buffer_add(&builder->text, text);
}

void builder_finish_value(Builder *builder, Field *field) {
    Piece *pieces = arena_allocate(builder->arena, builder->pieces.count * sizeof *pieces);
    for (size_t i = 0; i < builder->pieces.count; i++) {
        pieces[i] = builder->pieces.items[i];
        pieces[i].source_at += (uint32_t)(builder->first_source - field->span.start);
        if (pieces[i].indirect) {
            field->flags |= FIELD_INDIRECT;
        }
    }
    field->value = arena_copy(builder->arena, buffer_slice(&builder->text));
    field->pieces = builder->pieces.count > 0 ? pieces : NULL;
    field->piece_count = (uint32_t)builder->pieces.count;
}

void builder_free(Builder *builder) {
    LIST_FREE(&builder->fields);
    LIST_FREE(&builder->open);
    LIST_FREE(&builder->pieces);
    buffer_free(&builder->text);
}
