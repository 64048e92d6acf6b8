// Edits that are spelt alike in the MARC serialisations that give each field a line.
#pragma once

#include "model/batch.h"

// An Editing's `removal`. A field goes with its line. A field's only subfield is left alone.
bool marc_line_removal(const Batch *batch, const Field *field, Span *span);
