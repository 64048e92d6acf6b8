// What the checks of text, TeX and names share.
#pragma once

#include "base/scan.h"
#include "check/checks.h"

// Each reports its kind of damage once for the field, and returns whether it did.
FieldCheck check_mojibake;
FieldCheck check_lost_characters;
FieldCheck check_stray_accents;
FieldCheck check_invisible;
FieldCheck check_markup;

void check_capitals(const Context *context, const Field *field);
FieldCheck check_label;

// Sets of roles.
#define NAME_ROLES                                                                                 \
    (BIT(ROLE_PEOPLE) | BIT(ROLE_PERSON) | BIT(ROLE_GIVEN) | BIT(ROLE_FAMILY) |                    \
     BIT(ROLE_ORGANISATION))
#define TITLE_ROLES                                                                                \
    (BIT(ROLE_TITLE) | BIT(ROLE_SUBTITLE) | BIT(ROLE_CONTAINER) | BIT(ROLE_SERIES) |               \
     BIT(ROLE_PUBLISHER))
#define PROSE_ROLES                                                                                \
    (NAME_ROLES | TITLE_ROLES | BIT(ROLE_KEYWORDS) | BIT(ROLE_ABSTRACT) | BIT(ROLE_NOTE) |         \
     BIT(ROLE_CITATION) | BIT(ROLE_TEXT))
#define LABELLED_ROLES                                                                             \
    (BIT(ROLE_VOLUME) | BIT(ROLE_ISSUE) | BIT(ROLE_CONTAINER) | BIT(ROLE_EDITION) |                \
     BIT(ROLE_PEOPLE))
#define IDENTIFIER_ROLES                                                                           \
    (BIT(ROLE_DOI) | BIT(ROLE_ISBN) | BIT(ROLE_ISSN) | BIT(ROLE_STANDARD_NUMBER) |                 \
     BIT(ROLE_ISMN) | BIT(ROLE_CODEN) | BIT(ROLE_ORCID) | BIT(ROLE_ROR) | BIT(ROLE_ARXIV) |        \
     BIT(ROLE_PMID) | BIT(ROLE_PMCID) | BIT(ROLE_URL))

static inline bool field_is_among(const Field *field, uint64_t roles) {
    return (BIT(field_role(field)) & roles) != 0;
}

// The parts of the field's value on either side of `part`.
static inline Slice value_before(const Field *field, Slice part) {
    return slice_between(field->value.data, part.data);
}

static inline Slice value_after(const Field *field, Slice part) {
    return slice_between(slice_end(part), slice_end(field->value));
}

// Drops the ASCII from the front of `rest`, and returns whether anything is left.
static inline bool skip_to_non_ascii(Slice *rest) {
    *rest = slice_between(scan_to_non_ascii(rest->data, slice_end(*rest)), slice_end(*rest));
    return rest->size > 0;
}

// Moves `rest`, a tail of the value, past its next character outside ASCII that is not mojibake.
// Returns that character and sets `*spelling` to its bytes; or returns 0 at the end.
int32_t take_sound_character(const Field *field, Slice *rest, Slice *spelling);

// The combining mark that a spacing accent such as ´ or ¨ should have been, or 0.
int32_t combining_accent(int32_t character);

// Whether a fix that wrote this character might only lead to another finding.
bool is_damage(int32_t character);

// Whether the character has no width and no meaning, so that removing it changes nothing.
bool is_zero_width(int32_t character);
