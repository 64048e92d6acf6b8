#include "parse/xml/lenders.h"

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

const Record *xml_lenders_nearest(const XmlLenders *lenders) {
    return lenders->chain.count > 0 ? LIST_LAST(&lenders->chain).copy : NULL;
}

void xml_lenders_meet(XmlLenders *lenders, const FieldSpec *spec, size_t depth) {
    for (size_t i = 0; i < lenders->chain.count; i++) {
        if (lenders->chain.items[i].depth > depth || lenders->chain.items[i].spec == spec) {
            lenders->chain.count = i;
        }
    }
}

void xml_lenders_add(XmlLenders *lenders, XmlLender parent, Arena *arena) {
    parent.copy = copy_record(parent.copy, xml_lenders_nearest(lenders), arena);
    LIST_PUSH(&lenders->chain, parent);
}

void xml_lenders_restore(XmlLenders *lenders, Arena *arena) {
    const Record *parent = NULL;
    for (size_t i = 0; i < lenders->chain.count; i++) {
        parent = copy_record(lenders->chain.items[i].copy, parent, arena);
        lenders->chain.items[i].copy = parent;
    }
}

void xml_lenders_keep(XmlLenders *lenders) {
    arena_reset(&lenders->between_batches);
    xml_lenders_restore(lenders, &lenders->between_batches);
}

void xml_lenders_free(XmlLenders *lenders) {
    LIST_FREE(&lenders->chain);
    arena_free(&lenders->between_batches);
}
