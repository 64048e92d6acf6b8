#include "check/field/required.h"

// How many records one search may visit. Real chains are three long; a hostile one has the length
// of its file, and a search that runs out assumes the best.
enum { MOST_LENDERS = 32 };

static bool has_role_called(const Field *field, Slice name) {
    return slice_is(name, role_name(field_role(field))) && !field_has(field, TRAIT_VARIANT) &&
           !field_has(field, TRAIT_RELATED);
}

static ALWAYS_INLINE bool is_called(const Field *field, Slice name) {
    if (name.data[0] == ':') {
        return has_role_called(field, slice_from(name, 1));
    }
    const FieldSpec *spec = field->spec;
    return field->up == 0 &&
           (slice_equals_name(spec->name, name) ||
            (spec->alias && spec->alias[0] == name.data[0] && slice_is(name, spec->alias)));
}

bool requirement_names(Slice choices, const Field *field) {
    while (choices.size > 0) {
        if (is_called(field, slice_split(&choices, '|'))) {
            return true;
        }
    }
    return false;
}

bool has_content(const Field *field) {
    Slice rest = field->value;
    slice_take_while(&rest, is_space);
    return rest.size > 0 || field->descendants > 0 || (field->flags & FIELD_UNSURE);
}

static bool has_own(const Record *record, Slice name) {
    EACH_FIELD (field, record) {
        if (is_called(field, name) && has_content(field)) {
            return true;
        }
    }
    return false;
}

static bool has_type_among(const Record *record, Slice types) {
    while (types.size > 0) {
        if (slice_equals_folded(record->type_name, slice_split(&types, '|'))) {
            return true;
        }
    }
    return false;
}

// In biblatex the title of a @book becomes the booktitle of an @inbook, but not of an
// @incollection. Each word of the fact is "field:parents:heirs". Empty if none applies.
static Slice title_passes_as(const Record *parent, const Record *heir) {
    for (const char *const *row = format_fact(heir->format, "title-passes-as"); row && *row;
         row++) {
        Slice rest = slice_of(*row);
        Slice name = slice_split(&rest, ':');
        if (has_type_among(parent, slice_split(&rest, ':')) && has_type_among(heir, rest)) {
            return name;
        }
    }
    return SLICE("");
}

typedef struct {
    const Table *neighbours;
    size_t visits;
} Search;

static bool inherits(Search *search, const Record *record, Slice name);

static bool lends(Search *search, const Record *parent, const Record *heir, Slice name) {
    if (!parent || parent->damaged || parent->field_count > MOST_FIELDS_SEARCHED ||
        ++search->visits > MOST_LENDERS) {
        return true;
    }
    const Format *format = heir->format;
    Slice renamed = title_passes_as(parent, heir);
    if (slice_equals(renamed, name) && has_own(parent, SLICE("title"))) {
        return true;
    }
    // A volume may have no title but that of the whole.
    if (renamed.size > 0 && slice_is(name, "title") && record_kind(heir) != KIND_BOOK &&
        format_fact(format, "title-passes-once")) {
        return false;
    }
    return has_own(parent, name) ||
           (!format_fact(format, "inherits-one-step") && inherits(search, parent, name));
}

// A link that leads nowhere counts as lending anything, because it has a finding of its own.
static bool inherits(Search *search, const Record *record, Slice name) {
    if (!search->neighbours) {
        return record->parent && lends(search, record->parent, record, name);
    }
    EACH_FIELD (field, record) {
        if (!field_has(field, TRAIT_INHERITS)) {
            continue;
        }
        if (field->flags & FIELD_UNSURE) {
            return true;
        }
        for (Slice keys = field->value; keys.size > 0;) {
            Slice key = link_take_key(field, &keys);
            if (key.size > 0 && lends(search, table_get(search->neighbours, key), record, name)) {
                return true;
            }
        }
    }
    return false;
}

bool requirement_is_met(const Context *context, Slice choices) {
    const Record *record = context->record;
    while (choices.size > 0) {
        Slice name = slice_split(&choices, '|');
        if (has_own(record, name)) {
            return true;
        }
        // To bibtex an empty field is present, so nothing is inherited in its place.
        bool is_blocked =
            format_fact(record->format, "empty-field-blocks") && record_field_named(record, name);
        if (!is_blocked && inherits(&(Search){context->batch->neighbours, 0}, record, name)) {
            return true;
        }
    }
    return false;
}

static bool is_required(const Record *record, const Field *field) {
    const char *const *required = record->type ? record->type->required : NULL;
    for (; required && *required; required++) {
        for (Slice names = slice_of(*required); names.size > 0;) {
            Slice name = slice_split(&names, '|');
            if (slice_equals_folded(name, field->name) ||
                (field->spec->alias && slice_is(name, field->spec->alias))) {
                return true;
            }
        }
    }
    return false;
}

bool can_do_without(const Record *record, const Field *field) {
    return !record->owner && !field_group(field) && !(field->flags & FIELD_INDIRECT) &&
           !record_has_role(record, ROLE_LINK) && !is_required(record, field);
}

Slice fact_paired_with(const Format *format, const char *key, Slice first) {
    for (const char *const *pair = format_fact(format, key); pair && *pair; pair++) {
        Slice second = slice_of(*pair);
        if (slice_equals_folded(slice_split(&second, ':'), first)) {
            return second;
        }
    }
    return (Slice){0};
}
