// The parts of JSON's Editing, for a reader that spells its new fields in another way.
#pragma once

#include "model/batch.h"

bool json_escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out);
bool json_removal(const Batch *batch, const Field *field, Span *span);
bool json_record_removal(const Batch *batch, const Record *record, Span *span);
