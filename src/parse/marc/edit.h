// Edits that are spelt alike in several MARC serialisations. Each is a part of an Editing.
#pragma once

#include "model/batch.h"

// Where each field has a line. A field goes with its line; its only subfield is left alone.
bool marc_line_removal(const Batch *batch, const Field *field, Span *span);
bool marc_line_record_removal(const Batch *batch, const Record *record, Span *span);

// In any serialisation. The path is a whole field, with "#" for a blank indicator and "%" for the
// value: "0247#$a%$2doi". It goes in the order of the tags.
bool marc_insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                    Buffer *out);
