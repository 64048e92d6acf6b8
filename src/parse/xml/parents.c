#include "parse/xml/parents.h"

// Nothing is reported in a copy, so it needs neither children nor a way back to the source.
static const Record *copy_record(const Record *record, const Record *parent, Arena *arena) {
    Record *copy = arena_allocate(arena, sizeof *copy);
    *copy = *record;
    copy->id = arena_copy(arena, record->id);
    copy->type_name = arena_copy(arena, record->type_name);
    copy->children = NULL;
    copy->parent = parent;
    copy->fields = arena_allocate(arena, record->field_count * sizeof(Field));
    for (size_t i = 0; i < record->field_count; i++) {
        Field *field = &copy->fields[i];
        *field = record->fields[i];
        field->name = arena_copy(arena, field->name);
        field->value = arena_copy(arena, field->value);
        field->pieces = NULL;
        field->piece_count = 0;
        field->classes = classify_bytes(field->value);
    }
    return copy;
}

const Record *xml_parents_nearest(const XmlParents *parents) {
    return parents->chain.count > 0 ? LIST_LAST(&parents->chain).copy : NULL;
}

void xml_parents_meet(XmlParents *parents, const FieldSpec *spec, size_t depth) {
    for (size_t i = 0; i < parents->chain.count; i++) {
        if (parents->chain.items[i].depth > depth || parents->chain.items[i].spec == spec) {
            parents->chain.count = i;
        }
    }
}

void xml_parents_add(XmlParents *parents, XmlParent parent, Arena *arena) {
    parent.copy = copy_record(parent.copy, xml_parents_nearest(parents), arena);
    LIST_PUSH(&parents->chain, parent);
}

void xml_parents_restore(XmlParents *parents, Arena *arena) {
    const Record *parent = NULL;
    for (size_t i = 0; i < parents->chain.count; i++) {
        parent = copy_record(parents->chain.items[i].copy, parent, arena);
        parents->chain.items[i].copy = parent;
    }
}

void xml_parents_keep(XmlParents *parents) {
    arena_reset(&parents->between_batches);
    xml_parents_restore(parents, &parents->between_batches);
}

XmlParents xml_parents_borrow(const XmlParents *parents) {
    XmlParents borrowed = {0};
    for (size_t i = 0; i < parents->chain.count; i++) {
        LIST_PUSH(&borrowed.chain, parents->chain.items[i]);
    }
    return borrowed;
}

// The end of the nearest parent at or above this depth, or 0. That one settles the rest.
static uint64_t nearest_end(const XmlParents *parents, size_t depth) {
    size_t count = parents->chain.count;
    while (count > 0 && parents->chain.items[count - 1].depth > depth) {
        count--;
    }
    return count > 0 ? parents->chain.items[count - 1].copy->span.end : 0;
}

bool xml_parents_agree(const XmlParents *a, const XmlParents *b, size_t depth) {
    return nearest_end(a, depth) == nearest_end(b, depth);
}

void xml_parents_free(XmlParents *parents) {
    LIST_FREE(&parents->chain);
    arena_free(&parents->between_batches);
}
