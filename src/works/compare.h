// The one comparison of two works, for duplicates and for verification alike. It finds how they
// agree in each aspect, and from that how they are related.
//
// Sketches show only whether two values are the same. Whole works also show which differences are
// those that right records have, and so can be found the same where their sketches are not.
#pragma once

#include "works/relation.h"

// `format` is that of the collection that both are in, whose habits say what counts as two works
// there; or NULL.
Comparison compare_sketches(const Sketch *a, const Sketch *b, const Format *format);

// Where it matters, `a` is the citation and `b` the source's record. Resets the pool.
Comparison compare_works(const Work *a, const Work *b, const Format *format, WordPool *pool);
