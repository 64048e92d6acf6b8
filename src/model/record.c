#include "model/record.h"

const Field *record_field(const Record *record, Role role) {
    if (!record_has_role(record, role)) {
        return NULL;
    }
    EACH_FIELD (field, record) {
        if (field_role(field) == role && (field->value.size > 0 || field->descendants > 0) &&
            !(field->spec->traits & (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED)))) {
            return field;
        }
    }
    return NULL;
}

const Field *record_inherited_field(const Record *record, Role role) {
    const Field *field = NULL;
    for (; record && !field; record = record->parent) {
        field = record_field(record, role);
    }
    return field;
}

const Field *record_field_named(const Record *record, Slice name) {
    EACH_FIELD (field, record) {
        if (field->up == 0 && slice_equals(field->spec->name, name)) {
            return field;
        }
    }
    return NULL;
}

const Record *record_top(const Record *record) {
    while (record->owner) {
        record = record->owner;
    }
    return record;
}
