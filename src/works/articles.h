// Recognises one article or paper in the records of two databases, each of which may lack a part,
// abridge it or have it wrong. It needs a comparison of whole works.
#pragma once

#include "works/comparison.h"

bool are_one_article(const Comparison *comparison, const Format *format);

// Whether the two say that they stand in different places.
bool are_placed_apart(const Comparison *comparison);
