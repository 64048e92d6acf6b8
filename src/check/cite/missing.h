// What a manuscript names in vain: keys and files. The batch holds the text of the part, or some of
// it, and every bibliography has been compared with the keys.
#pragma once

#include "check/cite/keys.h"

typedef enum { AT_FIRST_CITATION, AT_EACH_CITATION } Repetition;

void report_missing_keys(CitedKeys *cited, const Manuscript *manuscript, const ManuscriptPart *part,
                         Repetition repetition, Batch *batch);

void report_missing_files(const Manuscript *manuscript, const ManuscriptPart *part, Batch *batch);

// For an article that holds its own references. `key` is part of the field's value.
void report_missing_reference(const Context *context, const Field *field, Slice key);
