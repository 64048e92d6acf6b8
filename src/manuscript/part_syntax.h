// Reads one file of a manuscript, for the findings in it. Each bibliography inside it is a batch of
// its own format, and the text around those is in batches with no records.
#pragma once

#include "manuscript/manuscript.h"
#include "parse/syntax.h"

extern const Syntax PART_SYNTAX;

// In place of the syntax's `open`. `part` may be NULL, and outlives the reader.
void *part_open(const Source *source, const ManuscriptPart *part);
