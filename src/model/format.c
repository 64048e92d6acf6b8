#include "model/format.h"

const FieldSpec UNKNOWN_FIELD = {.name = SLICE_INIT(""), .traits = BIT(TRAIT_UNKNOWN)};

const Format *format_named(Slice name) {
    for (const Format *const *format = FORMATS; *format; format++) {
        if (slice_is(name, (*format)->name)) {
            return *format;
        }
    }
    return NULL;
}

const Format *format_dialect(const Format *format, Slice name) {
    for (const Format *const *dialect = format->dialects; *dialect; dialect++) {
        if (slice_is(name, (*dialect)->dialect)) {
            return *dialect;
        }
    }
    return NULL;
}

const TypeSpec *format_type(const Format *format, Slice name) {
    for (const TypeSpec *type = format->types; type->name.data; type++) {
        if (slice_equals_folded(name, type->name)) {
            return type;
        }
    }
    return NULL;
}

const char *const *format_fact(const Format *format, const char *key) {
    for (const Fact *fact = format->facts; fact->key; fact++) {
        if (fact->key[0] == key[0] && strcmp(fact->key, key) == 0) {
            return fact->words;
        }
    }
    return NULL;
}

Role role_named(Slice name) {
    Role role = 0;
    while (role < ROLE_COUNT && !slice_is(name, role_name(role))) {
        role++;
    }
    return role;
}

const FieldSpec *spec_case(const FieldSpec *spec, Slice value) {
    for (const FieldCase *choice = spec->cases; choice->value; choice++) {
        if (choice->value[0] == '*' || slice_is_folded(value, choice->value)) {
            return choice->spec;
        }
    }
    return NULL;
}
