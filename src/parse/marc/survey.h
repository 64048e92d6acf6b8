// Tells what sort of record some MARC fields make, before they are given any meaning: the same tag
// means other things in an authority record, in holdings and in UNIMARC.
#pragma once

#include "model/field.h"

#define MARC_LEADER_TAG "LDR"

typedef struct {
    const Field *leader;      // or NULL
    const Field *fixed_field; // 008, or NULL
    const char *type;         // as the description names it; empty if the record does not say
    bool bibliographic;
    bool deleted;
    bool is_unimarc;
    const char *foreign; // the name of its format if that is neither MARC 21 nor UNIMARC, or NULL
} MarcSurvey;

// Whether this $a of field 100 is UNIMARC's date and codes, where MARC 21 has a name.
bool marc_is_unimarc_codes(Slice subfield);

// The survey points into `fields`.
MarcSurvey marc_survey(const Field *fields, size_t count, const Format *format);
